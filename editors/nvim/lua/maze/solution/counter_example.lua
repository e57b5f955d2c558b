--- The last test's counter-example. It is kept by path, so it outlives the buffers of that test.
local client = require('maze.client')
local message = require('maze.message')
local server = require('maze.server')
local window = require('maze.solution.window')

local M = {}

---@class maze.CounterExample
---@field text string
---@field tests? string The file whose cases the solution was tested on.
---@field folder string Where to find or make such a file, if there was none.

--- For a project that has no .maze file yet.
local NEW_FILE = 'tests.maze'

---@type maze.CounterExample?
local last = nil

---@param counter_example? maze.CounterExample
function M.set(counter_example)
  last = counter_example
end

--- Shows a file beside the user's text, unless it is in view.
---@param path string
---@return integer buf
local function show(path)
  local buf = vim.fn.bufadd(path)
  if vim.fn.bufwinid(buf) ~= -1 then
    return buf
  end
  local beside = vim.api.nvim_get_current_win()
  if window.is_result(beside) then
    beside = vim.fn.win_getid(1)
  end
  vim.api.nvim_win_call(beside, function()
    vim.cmd('rightbelow vsplit ' .. vim.fn.fnameescape(path))
  end)
  return buf
end

---@param path string
---@param text string
local function add_to(path, text)
  local buf = show(path)
  if vim.bo[buf].filetype ~= 'maze' then
    -- A file such as 1.in would get it only once the server has been asked.
    vim.bo[buf].filetype = 'maze'
  end
  server.with(buf, function()
    client.execute(buf, 'maze-lsp.addCases', { text })
  end)
end

---@param folder string
---@return string[]
local function maze_files(folder)
  local paths = {}
  for name in vim.fs.dir(folder) do
    if vim.endswith(name, '.maze') then
      table.insert(paths, vim.fs.joinpath(folder, name))
    end
  end
  table.sort(paths)
  return paths
end

--- Adds it to the current buffer if that holds cases, or else to the file that was tested.
function M.add()
  if not last then
    message.warn('There is no counter-example to add. :Maze run looks for one.')
    return
  end
  local text = last.text
  local buf = vim.api.nvim_get_current_buf()
  if client.of(buf) then
    client.execute(buf, 'maze-lsp.addCases', { text })
    return
  elseif last.tests then
    add_to(last.tests, text)
    return
  end
  local paths = maze_files(last.folder)
  if #paths <= 1 then
    add_to(paths[1] or vim.fs.joinpath(last.folder, NEW_FILE), text)
    return
  end
  local list = { prompt = 'Add the counter-example to:', format_item = vim.fs.basename }
  vim.ui.select(paths, list, function(path)
    if path then
      add_to(path, text)
    end
  end)
end

return M
