// A SCORM 1.2 package: the tutor's page as one SCO, with the manifest that an LMS reads first.
import { deriveSeed } from '../base/random.ts';
import { element, leaf } from '../formats/graphs/xml.ts';
import { type ExportedTutor, tutorPage } from './exported-tutor.ts';
import { zipBytes } from './zip.ts';

const PAGE = 'tutee-tutor.html';
/** The schema's limit. */
const LONGEST_TITLE = 200;

export async function scormPackage(template: string, tutor: ExportedTutor): Promise<Uint8Array<ArrayBuffer>> {
  const { title } = tutor;
  const heading = leaf('title', [...title].slice(0, LONGEST_TITLE).join(''));
  const item = element('item', heading, { identifier: 'item', identifierref: 'page' });
  const resource = element('resource', element('file', [], { href: PAGE }), {
    identifier: 'page',
    type: 'webcontent',
    'adlcp:scormtype': 'sco',
    href: PAGE,
  });
  const manifest = element(
    'manifest',
    [
      ...element('metadata', [...leaf('schema', 'ADL SCORM'), ...leaf('schemaversion', '1.2')]),
      ...element('organizations', element('organization', [...heading, ...item], { identifier: 'tutor' }), {
        default: 'tutor',
      }),
      ...element('resources', resource),
    ],
    {
      identifier: `tutee-${deriveSeed(0, title)}`,
      version: '1',
      xmlns: 'http://www.imsproject.org/xsd/imscp_rootv1p1p2',
      'xmlns:adlcp': 'http://www.adlnet.org/xsd/adlcp_rootv1p2',
    },
  );
  return zipBytes([
    { name: 'imsmanifest.xml', text: `<?xml version="1.0" encoding="UTF-8"?>\n${manifest.join('\n')}\n` },
    { name: PAGE, text: await tutorPage(template, { ...tutor, scorm: true }) },
  ]);
}
