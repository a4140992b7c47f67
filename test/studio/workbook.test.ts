import { test } from 'vitest';
import { workbook } from '../../testkit/workbook.ts';
import { shows, upload, visit } from './pages.ts';

test('the studio opens a workbook, and says what it opens when given another kind of file', async () => {
  const page = await visit();
  const file = (name, bytes) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
  await upload(page, file('old.xls', Buffer.from('d0cf11e0a1b11ae10000', 'hex')));
  await shows(page, 'old.xls: Tutee cannot open this kind of file');
  await upload(
    page,
    file(
      'doubles.xlsx',
      workbook({
        Sheet1: [
          ['number', 'twice'],
          [3, 6],
          [7, 14],
          [12, 24],
        ],
      }),
    ),
  );
  await shows(page, 'Teach these rows');
});
