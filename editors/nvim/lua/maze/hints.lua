--- Neovim's inlay hints, with two faults mended. It asks for a whole buffer's hints at every key,
--- and it draws a line once for each version of the text, so a late verdict would never show.
local client = require('maze.client')
local diagnostic_text = require('maze.diagnostic_text')
local overlay = require('maze.overlay')
local view = require('maze.view')

local M = {}

--- A longer buffer gets hints only for the lines in view.
local LONG_BUFFER = 500

--- The lines of each buffer's newest request.
---@type table<integer, lsp.Range?>
local asked = {}

---@param buf integer
---@return boolean
local function is_long(buf)
  return vim.api.nvim_buf_line_count(buf) > LONG_BUFFER
end

---@param buf integer
---@return lsp.Range
local function lines_in_view(buf)
  local ranges = view.ranges(buf)
  local origin = { line = 0, character = 0 }
  local span = ranges[1] or { start = origin, ['end'] = origin }
  for _, range in ipairs(ranges) do
    span.start.line = math.min(span.start.line, range.start.line)
    span['end'].line = math.max(span['end'].line, range['end'].line)
  end
  return span
end

--- A wide grid is not drawn again beside itself while its picture is on the grid.
---@param hints lsp.InlayHint[]
---@return lsp.InlayHint[]
local function without_repeats(hints)
  if not overlay.is_enabled() then
    return hints
  end
  return vim.tbl_filter(function(hint)
    return not vim.tbl_get(hint, 'data', 'wide')
  end, hints)
end

--- Narrows each request for hints, and passes on only the answer to a buffer's newest.
---@param server vim.lsp.Client
function M.intercept(server)
  local method = 'textDocument/inlayHint'
  client.intercept(server, method, function(params, handler, buf)
    if handler or not buf then
      -- Another plugin is asking for itself.
      return handler
    end
    if is_long(buf) then
      params.range = lines_in_view(buf)
    end
    asked[buf] = params.range
    return function(err, hints, context)
      if asked[buf] == params.range then
        vim.lsp.handlers[method](err, without_repeats(hints or {}), context)
        diagnostic_text.draw(buf)
      end
    end
  end)
end

--- Enabling hints again makes Neovim forget which lines it has drawn, and ask anew.
---@param buf integer
function M.refresh(buf)
  if vim.lsp.inlay_hint.is_enabled({ bufnr = buf }) then
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  end
end

---@param buf integer
---@param group integer The buffer's autocommand group.
function M.attach(buf, group)
  vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  -- After any change Neovim asks for the current buffer's hints, even if another was changed.
  vim.api.nvim_create_autocmd('LspNotify', {
    group = group,
    callback = function(event)
      local is_changed = event.data.method == 'textDocument/didChange'
        and event.data.params.textDocument.uri == vim.uri_from_bufnr(buf)
      if is_changed and event.buf ~= buf then
        M.refresh(buf)
      end
    end,
  })
  view.on_change(buf, group, function()
    if is_long(buf) and not view.is_within(buf, { asked[buf] }) then
      M.refresh(buf)
    end
  end)
end

return M
