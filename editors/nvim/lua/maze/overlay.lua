--- Draws over the grid's own cells: the escape path of a YES, and the reason for a NO.
local client = require('maze.client')
local options = require('maze.options')
local view = require('maze.view')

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

--- The lines of each buffer's newest request.
---@type table<integer, lsp.Range[]?>
local asked = {}

--- The user's last toggle, which wins over the option.
---@type boolean?
local toggled = nil

---@return boolean
function M.is_enabled()
  if toggled ~= nil then
    return toggled
  end
  return options.get().overlay
end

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
  asked[buf] = nil
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
end

--- Asks for the pictures in view in each window on `buf`, and draws them once all have come.
---@param buf integer
function M.refresh(buf)
  if not M.is_enabled() then
    M.clear(buf)
    return
  end
  local ranges = view.ranges(buf)
  asked[buf] = ranges
  local answer = { version = client.version(buf), pictures = {} }
  local awaited = #ranges
  for _, range in ipairs(ranges) do
    client.request(buf, 'maze/paths', { range = range, reasons = true }, function(_, result)
      if not result or result.version ~= answer.version or asked[buf] ~= ranges then
        return
      end
      vim.list_extend(answer.pictures, result.paths)
      vim.list_extend(answer.pictures, result.reasons or {})
      awaited = awaited - 1
      if awaited == 0 then
        known[buf] = answer
        draw(buf)
      end
    end)
  end
end

function M.toggle()
  toggled = not M.is_enabled()
end

---@param buf integer
---@param group integer The buffer's autocommand group.
function M.attach(buf, group)
  view.on_change(buf, group, function()
    if not view.is_within(buf, asked[buf]) then
      M.refresh(buf)
    end
  end)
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
