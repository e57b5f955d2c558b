--- Shows each diagnostic's message beside its line. Neovim's own virtual text runs off the screen,
--- and its virtual lines pull a grid apart. Here a message goes on beside the lines below it.
local text_width = require('maze.text_width')
local view = require('maze.view')

local M = {}

local HANDLER = 'maze/text'
local BULLET = '■ '
--- The columns between a line and its message. Neovim adds the first of them itself.
local GAP = 2
--- A narrower column of text is harder to read than a message that is cut short.
local MIN_WIDTH = 16
--- By severity.
local HIGHLIGHTS = {
  'DiagnosticVirtualTextError',
  'DiagnosticVirtualTextWarn',
  'DiagnosticVirtualTextInfo',
  'DiagnosticVirtualTextHint',
}

local namespace = vim.api.nvim_create_namespace('maze.diagnostic_text')

--- The diagnostics to show, by buffer and then by their own namespace.
---@type table<integer, table<integer, vim.Diagnostic[]?>?>
local shown = {}

--- The gravest diagnostic of each line.
---@param buf integer
---@return table<integer, vim.Diagnostic?>
local function by_line(buf)
  local gravest = {}
  for _, diagnostics in pairs(shown[buf] or {}) do
    for _, diagnostic in ipairs(diagnostics) do
      local other = gravest[diagnostic.lnum]
      if not other or diagnostic.severity < other.severity then
        gravest[diagnostic.lnum] = diagnostic
      end
    end
  end
  return gravest
end

--- The first free column after a line and its hints.
---@param buf integer
---@param row integer
---@return integer
local function free_column(buf, row)
  local text = vim.fn.getbufoneline(buf, row + 1)
  local line =
    { start = { line = row, character = 0 }, ['end'] = { line = row, character = #text } }
  local parts = { text }
  for _, hint in ipairs(vim.lsp.inlay_hint.get({ bufnr = buf, range = line })) do
    if type(hint.inlay_hint.label) == 'string' then
      table.insert(parts, hint.inlay_hint.label)
    end
  end
  return vim.fn.strdisplaywidth(table.concat(parts)) + GAP
end

--- The rows from `first` down that its message may run beside, and the column that clears them.
---@param buf integer
---@param first integer
---@param length integer The width of the message.
---@param diagnostics table<integer, vim.Diagnostic?>
---@return integer last
---@return integer column
local function find_room(buf, first, length, diagnostics)
  local width = view.width(buf)
  local last = first
  local column = free_column(buf, first)
  -- Breaking between words wastes some of each line, so up to twice the length is sought.
  while (last - first + 1) * (width - column) < 2 * length do
    local below = last + 1
    if below == vim.api.nvim_buf_line_count(buf) or diagnostics[below] then
      break
    end
    local cleared = math.max(column, free_column(buf, below))
    if width - cleared < MIN_WIDTH or length <= width - column then
      break
    end
    last = below
    column = cleared
  end
  return last, column
end

--- Puts `text` on lines of its own, below `row`.
---@param buf integer
---@param row integer
---@param column integer
---@param text string
---@param highlight string
local function draw_below(buf, row, column, text, highlight)
  local width = math.max(view.width(buf), MIN_WIDTH)
  column = math.min(column, width - MIN_WIDTH)
  local lines = {}
  while text ~= '' do
    local line, rest = text_width.break_line(text, width - column)
    table.insert(lines, { { (' '):rep(column) }, { line, highlight } })
    text = rest
  end
  vim.api.nvim_buf_set_extmark(buf, namespace, row, 0, { virt_lines = lines })
end

---@param buf integer
---@param diagnostic vim.Diagnostic
---@param diagnostics table<integer, vim.Diagnostic?>
local function draw_message(buf, diagnostic, diagnostics)
  local highlight = HIGHLIGHTS[diagnostic.severity]
  local text = BULLET .. vim.trim((diagnostic.message:gsub('%s+', ' ')))
  local last, column = find_room(buf, diagnostic.lnum, vim.fn.strdisplaywidth(text), diagnostics)
  local width = view.width(buf) - column
  -- Lines of its own move the text below, so they are only for the message being looked at.
  local is_looked_at = buf == vim.api.nvim_get_current_buf()
    and vim.fn.line('.') == diagnostic.lnum + 1
    and vim.fn.mode() == 'n'
  local may_add_lines = is_looked_at or last + 1 == vim.api.nvim_buf_line_count(buf)

  for row = diagnostic.lnum, last do
    local line, rest = text_width.break_line(text, width)
    if row == last and not may_add_lines then
      line = text_width.cut(text, width)
    end
    local padding = (' '):rep(column - free_column(buf, row) + GAP - 1)
    vim.api.nvim_buf_set_extmark(buf, namespace, row, 0, {
      virt_text = { { padding }, { line, highlight } },
      hl_mode = 'combine',
    })
    text = rest
    if text == '' then
      return
    end
  end
  if may_add_lines then
    draw_below(buf, last, column, text, highlight)
  end
end

--- Lays out the messages in view anew.
---@param buf integer
function M.draw(buf)
  if not shown[buf] or not vim.api.nvim_buf_is_loaded(buf) then
    return
  end
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  local diagnostics = by_line(buf)
  local drawn = {} ---@type table<integer, boolean>
  for _, range in ipairs(view.ranges(buf, view.RESERVE)) do
    for row = range.start.line, range['end'].line - 1 do
      local diagnostic = diagnostics[row]
      if diagnostic and not drawn[row] then
        drawn[row] = true
        draw_message(buf, diagnostic, diagnostics)
      end
    end
  end
end

--- The user's own signs, unless one would open the sign column and so push the grid aside.
---@param diagnostic_namespace integer
---@param buf integer
---@return any
local function steady_signs(diagnostic_namespace, buf)
  local win = vim.fn.win_findbuf(buf)[1] or 0
  if vim.bo[buf].filetype == 'maze' and vim.startswith(vim.wo[win].signcolumn, 'auto') then
    return false
  end
  local signs = vim.diagnostic.config().signs
  if type(signs) == 'function' then
    return signs(diagnostic_namespace, buf)
  end
  return signs
end

--- Shows the diagnostics of one namespace while the user types, and with their messages.
--- A display of messages that the user has styled is left to do that.
---@param diagnostic_namespace integer
function M.configure(diagnostic_namespace)
  local global = vim.diagnostic.config() or {}
  local settings = { update_in_insert = true, severity_sort = true, signs = steady_signs }
  local is_plain = not global.virtual_text or global.virtual_text == true
  if is_plain and not global.virtual_lines then
    settings.virtual_text = false
    settings[HANDLER] = true
  end
  vim.diagnostic.config(settings, diagnostic_namespace)
end

vim.diagnostic.handlers[HANDLER] = {
  show = function(diagnostic_namespace, buf, diagnostics)
    shown[buf] = shown[buf] or {}
    shown[buf][diagnostic_namespace] = diagnostics
    M.draw(buf)
  end,
  hide = function(diagnostic_namespace, buf)
    if shown[buf] and shown[buf][diagnostic_namespace] then
      shown[buf][diagnostic_namespace] = nil
      M.draw(buf)
      if vim.tbl_isempty(shown[buf]) then
        shown[buf] = nil
      end
    end
  end,
}

vim.api.nvim_create_autocmd({ 'WinScrolled', 'BufWinEnter', 'CursorMoved', 'InsertEnter' }, {
  group = vim.api.nvim_create_augroup('maze.diagnostic_text', {}),
  -- Scheduled, as the mode has not changed yet at InsertEnter.
  callback = vim.schedule_wrap(function()
    for _, win in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
      M.draw(vim.api.nvim_win_get_buf(win))
    end
  end),
})

return M
