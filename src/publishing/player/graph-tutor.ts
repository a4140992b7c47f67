// The entry of `graph-tutor.html`.
import { showTutor, tutorInPage } from './page.tsx';
import { withTracing } from './tracing.ts';

showTutor(withTracing(await tutorInPage()));
