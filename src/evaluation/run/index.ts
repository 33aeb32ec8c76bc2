export { askQuestions, type RunnerOptions, runToFile } from './runner.ts';
export {
  createChatSystem,
  createCommandSystem,
  createHttpSystem,
  loadModuleSystem,
  type System,
  type SystemLimits,
} from './systems.ts';
