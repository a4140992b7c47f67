// The page's security policy forbids eval, which zod would otherwise try as soon as a schema is made.
// The page and the worker both import this first, which puts it first in the chunk that they share.
import { config } from 'zod';

config({ jitless: true });
