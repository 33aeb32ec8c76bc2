export { instantiateTemplate, QueryInstance } from './instance.ts';
export {
  getTemplate,
  MAX_CACHED_TEMPLATES,
  type Template,
  type TemplateJoin,
  type TemplateVariable,
} from './template.ts';
export { createThreshold, formatQuantity, isTemporal } from './thresholds.ts';
