/** Sizes past which input is refused. docs/limits.md lists them. */
export const LIMITS = {
  fieldLength: 2000,
  fieldsPerState: 2000,
  nesting: 100,
  fileBytes: 64 * 2 ** 20,
  /** A student holds its worksheet, and a few hundred bytes more for each row. */
  studentBytes: 128 * 2 ** 20,
  /** The XML of a workbook's sheet, which is about ten times its CSV. */
  sheetBytes: 128 * 2 ** 20,
  requestBytes: 16 * 2 ** 20,
} as const;
