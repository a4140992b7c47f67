// The entry of `tutor.html`.
import { showTutor, tutorInPage } from './page.tsx';

showTutor(await tutorInPage());
