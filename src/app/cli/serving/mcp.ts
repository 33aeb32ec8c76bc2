import { Command } from 'commander';

export const mcpCommand: Command = new Command('mcp')
  .description(
    'offer inspect, generate and grade to an agent, by the Model Context Protocol on standard input and output',
  )
  .action(async () => (await import('../../mcp/index.ts')).serveMcp());
