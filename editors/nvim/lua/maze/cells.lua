--- Toggling walls, and moving S and D.
local client = require('maze.client')

local M = {}

--- An edit takes milliseconds. This only keeps a stuck server from holding the editor.
local WAIT_MS = 2000

--- Waits for the edit, so that the next key, or the next step of a macro, acts on its result.
---@param buf integer
---@param command string
---@param place lsp.Position|lsp.Range[]
local function edit(buf, command, place)
  local is_done = false
  client.execute(buf, command, { place }, function()
    is_done = true
  end)
  vim.wait(WAIT_MS, function()
    return is_done
  end, 1)
end

---@param buf integer
---@param line integer From 1.
---@param byte integer From 0.
---@return lsp.Position
local function position(buf, line, byte)
  local text = vim.fn.getbufoneline(buf, line)
  local encoding = assert(client.of(buf)).offset_encoding
  return { line = line - 1, character = vim.str_utfindex(text, encoding, byte, false) }
end

---@param buf integer
---@return lsp.Position
local function cursor(buf)
  return position(buf, vim.fn.line('.'), vim.fn.col('.') - 1)
end

--- One range for each line of a selection.
---@param buf integer
---@param from integer[] As `getpos()` gives it.
---@param to integer[]
---@param mode string
---@return lsp.Range[]
local function region(buf, from, to, mode)
  local ranges = {}
  for _, ends in ipairs(vim.fn.getregionpos(from, to, { type = mode })) do
    local _, line, first_column = unpack(ends[1])
    local last_column = ends[2][3]
    -- Column 0 stands for a line that is too short to reach the selection.
    if first_column > 0 then
      local start = position(buf, line, first_column - 1)
      table.insert(ranges, { start = start, ['end'] = position(buf, line, last_column) })
    end
  end
  return ranges
end

--- Whether the command's range is `'<,'>`. Neovim gives only its line numbers, so the history
--- tells it from the same lines typed as numbers.
---@param call maze.Call
---@return boolean
local function is_last_selection(call)
  local has_its_lines = call.line1 == vim.fn.line("'<") and call.line2 == vim.fn.line("'>")
  local was_typed_otherwise = vim.fn.histget(':'):match("^[^'%a]+Maze")
  return call.range == 2 and has_its_lines and not was_typed_otherwise
end

---@param buf integer
---@param call maze.Call
---@return lsp.Range[]
local function selection(buf, call)
  local mode = vim.fn.mode()
  -- A <Cmd> mapping stays in Visual mode, where \22 is CTRL-V.
  if mode:match('^[vV\22]') then
    local ranges = region(buf, vim.fn.getpos('v'), vim.fn.getpos('.'), mode)
    vim.cmd('normal! ' .. vim.keycode('<Esc>'))
    return ranges
  elseif is_last_selection(call) then
    return region(buf, vim.fn.getpos("'<"), vim.fn.getpos("'>"), vim.fn.visualmode())
  elseif call.range > 0 then
    return region(buf, { 0, call.line1, 1, 0 }, { 0, call.line2, 1, 0 }, 'V')
  end
  return { { start = cursor(buf), ['end'] = cursor(buf) } }
end

---@param buf integer
---@param call maze.Call
function M.toggle_walls(buf, call)
  edit(buf, 'maze-lsp.toggleWalls', selection(buf, call))
end

---@param buf integer
function M.move_start(buf)
  edit(buf, 'maze-lsp.moveStart', cursor(buf))
end

---@param buf integer
function M.move_door(buf)
  edit(buf, 'maze-lsp.moveDoor', cursor(buf))
end

return M
