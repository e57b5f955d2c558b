--- The subcommands of `:Maze`.
local audit = require('maze.audit')
local cells = require('maze.cells')
local client = require('maze.client')
local counter_example = require('maze.solution.counter_example')
local line_ends = require('maze.line_ends')
local message = require('maze.message')
local overlay = require('maze.overlay')
local page = require('maze.page')
local result = require('maze.solution.result')
local server = require('maze.server')
local solution = require('maze.solution')

local M = {}

---@alias maze.Call vim.api.keyset.create_user_command.command_args

--- Neovim's default of a second is too short for the largest files.
local FORMAT_TIMEOUT_MS = 10000

---@param action fun(buf: integer, call: maze.Call)
---@return fun(call: maze.Call)
local function in_maze_buffer(action)
  return function(call)
    local buf = vim.api.nvim_get_current_buf()
    if client.of(buf) then
      action(buf, call)
    elseif vim.bo[buf].filetype == 'maze' then
      message.warn('maze-lsp is not running here. See :checkhealth maze')
    else
      message.warn('Open a .maze file first.')
    end
  end
end

---@type table<string, fun(call: maze.Call)>
local subcommands = {
  add = counter_example.add,
  answers = in_maze_buffer(function(buf)
    client.execute(buf, 'maze-lsp.writeAnswers')
  end),
  audit = in_maze_buffer(audit.show),
  cancel = solution.cancel,
  door = in_maze_buffer(cells.move_door),
  format = in_maze_buffer(function(buf)
    line_ends.use_lf_and_utf8(buf)
    vim.lsp.buf.format({ bufnr = buf, name = client.name, timeout_ms = FORMAT_TIMEOUT_MS })
  end),
  log = function()
    vim.cmd('split + ' .. vim.fn.fnameescape(vim.lsp.log.get_filename()))
  end,
  mark = result.go_to_mark,
  overlay = overlay.toggle,
  page = in_maze_buffer(page.open),
  restart = server.restart,
  run = solution.run,
  solution = solution.change,
  start = in_maze_buffer(cells.move_start),
  wall = in_maze_buffer(cells.toggle_walls),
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

---@param call maze.Call
function M.run(call)
  local name = vim.trim(call.args)
  local subcommand = subcommands[name]
  if subcommand then
    subcommand(call)
  else
    local problem = name == '' and ':Maze needs a command' or 'Unknown command :Maze ' .. name
    message.warn(('%s. Try %s.'):format(problem, table.concat(M.complete(''), ', ')))
  end
end

return M
