--- Draws over the grid's own cells: tints, and the paths that the server does not put beside it.
local client = require('maze.client')
local options = require('maze.options')

local M = {}

local namespace = vim.api.nvim_create_namespace('maze.overlay')

--- The highlight of each style of mark. The marks of an escape have no style.
local HIGHLIGHTS = {
  escape = 'mazePath',
  path = 'mazeOtherPath',
  shaded = 'mazeShaded',
  dead = 'mazeDead',
}

---@class maze.Mark
---@field range lsp.Range
---@field text? string What hides the cells. Without it they are only tinted.
---@field style? string

---@class maze.Picture
---@field range lsp.Range The whole case.
---@field marks maze.Mark[]

--- The last answer for each buffer.
---@type table<integer, { version: integer, pictures: maze.Picture[] }?>
local known = {}

--- The option `overlay` as it was before the user's last toggle.
---@type boolean|'auto'|nil
local before_toggle = nil

--- The line (from 0) on which the user is typing or selecting, if in `buf`.
---@param buf integer
---@return integer?
local function edited_line(buf)
  -- \22 and \19 are CTRL-V and CTRL-S, the blockwise modes.
  local is_editing = vim.fn.mode():match('^[iRvVsS\19\22]')
  if is_editing and buf == vim.api.nvim_get_current_buf() then
    return vim.fn.line('.') - 1
  end
  return nil
end

---@param buf integer
---@param mark maze.Mark
---@param line string The text of the mark's line.
---@param encoding 'utf-8'|'utf-16'|'utf-32'
local function draw_mark(buf, mark, line, encoding)
  local highlight = HIGHLIGHTS[mark.style or 'escape']
  if not highlight then
    return
  end
  ---@type vim.api.keyset.set_extmark
  local extmark = {
    end_col = vim.str_byteindex(line, encoding, mark.range['end'].character, false),
    invalidate = true,
    undo_restore = false,
    strict = false,
  }
  if mark.text then
    extmark.virt_text = { { mark.text, highlight } }
    extmark.virt_text_pos = 'overlay'
    extmark.virt_text_hide = true
    extmark.hl_mode = 'combine'
  else
    extmark.hl_group = highlight
  end
  local column = vim.str_byteindex(line, encoding, mark.range.start.character, false)
  vim.api.nvim_buf_set_extmark(buf, namespace, mark.range.start.line, column, extmark)
end

---@param buf integer
---@param picture maze.Picture
---@param encoding 'utf-8'|'utf-16'|'utf-32'
local function draw_picture(buf, picture, encoding)
  local lines = {} ---@type table<integer, string>
  for _, mark in ipairs(picture.marks) do
    local row = mark.range.start.line
    lines[row] = lines[row] or vim.fn.getbufoneline(buf, row + 1)
    draw_mark(buf, mark, lines[row], encoding)
  end
end

---@param buf integer
local function draw(buf)
  local answer = known[buf]
  local server = client.of(buf)
  if not answer or not server or answer.version ~= client.version(buf) then
    -- The marks have moved with their text, and an answer for the new text is on its way.
    return
  end
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  local line = edited_line(buf)
  for _, picture in ipairs(answer.pictures) do
    -- Lines would hide the cells being edited, and a tint would look like the selection.
    local is_edited = line
      and picture.range.start.line <= line
      and line <= picture.range['end'].line
    if not is_edited then
      draw_picture(buf, picture, server.offset_encoding)
    end
  end
end

---@param buf integer
function M.clear(buf)
  known[buf] = nil
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
end

---@param buf integer
---@param pictures maze.Picture[] For the buffer's present text.
function M.show(buf, pictures)
  known[buf] = { version = client.version(buf), pictures = pictures }
  draw(buf)
end

---@return boolean
local function is_path_shown()
  local answer = known[vim.api.nvim_get_current_buf()]
  return vim.iter(answer and answer.pictures or {}):any(function(picture)
    return picture.marks[1] ~= nil and picture.marks[1].text ~= nil
  end)
end

--- Hides the paths on the grid, or shows them if there are none. The next toggle undoes it.
function M.toggle()
  local present = options.get().overlay
  local wanted = before_toggle
  if wanted == nil or wanted == present then
    before_toggle = present
    wanted = not (present == true or is_path_shown())
  else
    before_toggle = nil
  end
  vim.g.maze = vim.tbl_extend('force', vim.g.maze or {}, { overlay = wanted })
end

---@param buf integer
---@param group integer The buffer's autocommand group.
function M.attach(buf, group)
  local last_edited = nil ---@type integer?
  vim.api.nvim_create_autocmd({ 'ModeChanged', 'CursorMoved', 'CursorMovedI' }, {
    group = group,
    buffer = buf,
    callback = function()
      if edited_line(buf) ~= last_edited then
        last_edited = edited_line(buf)
        draw(buf)
      end
    end,
  })
end

return M
