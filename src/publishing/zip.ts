const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) crc = CRC_TABLE[(crc ^ byte) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

const u16 = (value: number): number[] => [value & 0xff, (value >>> 8) & 0xff];
const u32 = (value: number): number[] => [...u16(value), ...u16(value >>> 16)];

/** An uncompressed ZIP archive, since a page can hand over only one file at a time. */
export function zip(files: readonly { name: string; text: string }[]): Blob {
  const encoder = new TextEncoder();
  const entries: Uint8Array<ArrayBuffer>[] = [];
  const directory: number[] = [];
  let offset = 0;
  for (const file of files) {
    const name = encoder.encode(file.name);
    const data = encoder.encode(file.text);
    // Version 2.0, UTF-8 names, stored, at midnight on 1 January 1980.
    const header = [
      ...[20, 0x800, 0, 0, 0x21].flatMap(u16),
      ...[crc32(data), data.length, data.length].flatMap(u32),
      ...[name.length, 0].flatMap(u16),
    ];
    const local = Uint8Array.from([...u32(0x04034b50), ...header, ...name]);
    directory.push(...u32(0x02014b50), ...u16(20), ...header, ...Array(10).fill(0), ...u32(offset), ...name);
    entries.push(local, data);
    offset += local.length + data.length;
  }
  const counts = [0, 0, files.length, files.length].flatMap(u16);
  const end = [...u32(0x06054b50), ...counts, ...u32(directory.length), ...u32(offset), ...u16(0)];
  return new Blob([...entries, Uint8Array.from(directory.concat(end))], { type: 'application/zip' });
}
