import { loadStudent } from '../../catalog/load.ts';
import { readStudent } from '../../io/files.ts';
import { inWords } from '../../publishing/names.ts';
import { formatRules } from '../../student/format-rules.ts';
import { type CommonOptions, print } from '../command.ts';

export function rules(file: string, options: CommonOptions): void {
  const student = readStudent(file, loadStudent);
  const learned = student.rules();
  const anomalies = student.anomalies();
  print(options, { preset: student.settings.preset.name, rules: learned, anomalies }, () =>
    [
      inWords(student.settings.domain?.name ?? '', formatRules(learned, student.examples)) ||
        'The student has no rules yet.',
      ...(anomalies.length > 0 ? ['\nExamples that the rules do not account for:'] : []),
      ...anomalies.map(({ message }) => `  ${message}`),
    ].join('\n'),
  );
}
