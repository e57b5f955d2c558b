--- `:checkhealth maze`
local M = {}

--- A program that is not ours may wait for input for ever.
local VERSION_TIMEOUT_MS = 10000

local INSTALL = {
  'In a clone of maze-lsp, run: cargo install --locked --path .',
  "Or name the binary: vim.g.maze = { cmd = { '/path/to/maze-lsp' } }",
  'Then run :Maze restart',
}

---@param cmd string[]
local function check_binary(cmd)
  if vim.fn.executable(cmd[1]) == 0 then
    vim.health.error(('Cannot find the program %s'):format(cmd[1]), INSTALL)
    return
  end
  local path = vim.fn.exepath(cmd[1])
  local started, process = pcall(vim.system, vim.list_extend(vim.deepcopy(cmd), { '--version' }))
  local version = ''
  if started then
    version = vim.trim(process:wait(VERSION_TIMEOUT_MS).stdout or '')
  end
  if vim.startswith(version, 'maze-lsp ') then
    vim.health.ok(('%s at %s'):format(version, path))
  else
    vim.health.error(('%s does not answer --version as maze-lsp does'):format(path), INSTALL)
  end
end

local function check_servers()
  local servers = require('maze.client').all()
  if #servers == 0 then
    vim.health.info('No server is running. One starts when a .maze file is opened')
  end
  for _, server in ipairs(servers) do
    vim.health.ok('A server is running for ' .. (server.root_dir or 'single files'))
  end
end

function M.check()
  vim.health.start('maze-lsp')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end

  local options, problems = require('maze.options').get()
  for _, problem in ipairs(problems) do
    vim.health.error(problem, 'See :help maze-options')
  end
  if #problems == 0 then
    vim.health.ok('The options are valid')
  end
  check_binary(options.cmd)
  check_servers()
end

return M
