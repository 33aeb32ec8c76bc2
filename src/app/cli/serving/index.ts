import type { Command } from 'commander';
import { mcpCommand } from './mcp.ts';
import { serveCommand } from './serve.ts';

export const servingCommands: Command[] = [serveCommand, mcpCommand];
