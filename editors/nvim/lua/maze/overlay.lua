--- Draws each escape path over the grid's own cells.
local client = require('maze.client')
local options = require('maze.options')
local view = require('maze.view')

local M = {}

local namespace = vim.api.nvim_create_namespace('maze.overlay')

---@class maze.Path
---@field range lsp.Range
---@field marks { range: lsp.Range, text: string }[]

--- The last answer for each buffer.
---@type table<integer, { version: integer, paths: maze.Path[] }?>
local known = {}

--- The lines of each buffer's newest request.
---@type table<integer, lsp.Range[]?>
local asked = {}

--- The user's last toggle, which wins over the option.
---@type boolean?
local toggled = nil

---@return boolean
local function is_enabled()
  if toggled ~= nil then
    return toggled
  end
  return options.get().overlay
end

--- The line (from 0) on which the user is typing or selecting, if in `buf`.
---@param buf integer
---@return integer?
local function edited_line(buf)
  local is_editing = vim.fn.mode():match('^[iRvVsS\19\22]')
  if is_editing and buf == vim.api.nvim_get_current_buf() then
    return vim.fn.line('.') - 1
  end
  return nil
end

---@param buf integer
---@param path maze.Path
---@param encoding 'utf-8'|'utf-16'|'utf-32'
local function draw_path(buf, path, encoding)
  local lines = {} ---@type table<integer, string>
  for _, mark in ipairs(path.marks) do
    local row = mark.range.start.line
    lines[row] = lines[row] or vim.api.nvim_buf_get_lines(buf, row, row + 1, false)[1] or ''
    local column = vim.str_byteindex(lines[row], encoding, mark.range.start.character, false)
    vim.api.nvim_buf_set_extmark(buf, namespace, row, column, {
      end_col = column + vim.fn.strchars(mark.text),
      virt_text = { { mark.text, 'mazePath' } },
      virt_text_pos = 'overlay',
      virt_text_hide = true,
      hl_mode = 'combine',
      invalidate = true,
      undo_restore = false,
      strict = false,
    })
  end
end

---@param buf integer
local function draw(buf)
  local answer, server = known[buf], client.of(buf)
  if not answer or not server or answer.version ~= vim.lsp.util.buf_versions[buf] then
    -- The marks have moved with their text, and an answer for the new text is on its way.
    return
  end
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  local line = edited_line(buf) or -1
  for _, path in ipairs(answer.paths) do
    if line < path.range.start.line or line > path.range['end'].line then
      draw_path(buf, path, server.offset_encoding)
    end
  end
end

---@param buf integer
function M.clear(buf)
  known[buf], asked[buf] = nil, nil
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
end

--- Asks for the paths in view in each window on `buf`, and draws them once all have come.
---@param buf integer
function M.refresh(buf)
  if not is_enabled() then
    M.clear(buf)
    return
  end
  local ranges = view.ranges(buf)
  asked[buf] = ranges
  local answer = { version = vim.lsp.util.buf_versions[buf], paths = {} }
  local awaited = #ranges
  for _, range in ipairs(ranges) do
    client.request(buf, 'maze/paths', { range = range }, function(_, result)
      if not result or result.version ~= answer.version or asked[buf] ~= ranges then
        return
      end
      vim.list_extend(answer.paths, result.paths)
      awaited = awaited - 1
      if awaited == 0 then
        known[buf] = answer
        draw(buf)
      end
    end)
  end
end

function M.toggle()
  toggled = not is_enabled()
  vim.iter(client.buffers()):each(M.refresh)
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
