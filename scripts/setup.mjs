// Makes a fresh clone ready to run. Plain JavaScript, since it runs before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Installing runs `prepare`, which builds. Their output goes to standard error, to leave standard output to the results.
execSync(existsSync('node_modules/.package-lock.json') ? 'npm run --silent build' : 'npm ci', {
  stdio: ['ignore', 2, 2],
});
