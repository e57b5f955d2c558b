--- The subcommands of `:Maze`.
local client = require('maze.client')
local line_ends = require('maze.line_ends')
local message = require('maze.message')
local overlay = require('maze.overlay')
local server = require('maze.server')
local solution = require('maze.solution')

local M = {}

---@param action fun(buf: integer)
---@return fun()
local function in_maze_buffer(action)
  return function()
    local buf = vim.api.nvim_get_current_buf()
    if client.of(buf) then
      action(buf)
    elseif vim.bo[buf].filetype == 'maze' then
      message.warn('maze-lsp is not running here. See :checkhealth maze')
    else
      message.warn('Open a .maze file first.')
    end
  end
end

---@type table<string, fun()>
local subcommands = {
  answers = in_maze_buffer(function(buf)
    client.execute(buf, 'maze-lsp.writeAnswers')
  end),
  audit = in_maze_buffer(function(buf)
    client.execute(buf, 'maze-lsp.showAudit')
  end),
  cancel = solution.cancel,
  format = in_maze_buffer(function(buf)
    line_ends.use_lf_and_utf8(buf)
    vim.lsp.buf.format({ bufnr = buf, name = client.name, timeout_ms = 10000 })
  end),
  log = function()
    vim.cmd.split(vim.fn.fnameescape(vim.lsp.log.get_filename()))
  end,
  overlay = overlay.toggle,
  restart = server.restart,
  run = in_maze_buffer(solution.run),
}

---@param prefix string
---@return string[]
function M.complete(prefix)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, vim.tbl_keys(subcommands))
  table.sort(names)
  return names
end

---@param name string
function M.run(name)
  local subcommand = subcommands[name]
  if subcommand then
    subcommand()
  else
    message.warn(('No :Maze %s. Try %s.'):format(name, table.concat(M.complete(''), ', ')))
  end
end

return M
