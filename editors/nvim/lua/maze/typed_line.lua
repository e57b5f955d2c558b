--- Hides two warnings on the line being typed: that it is blank, and that it ends in a space.
local view = require('maze.view')

local M = {}

local PREMATURE_CODES = { 'blank-line', 'trailing-space' }

--- What the server last published for each attached buffer, while some of it is held back.
---@type table<integer, { params: lsp.PublishDiagnosticsParams, context: lsp.HandlerContext }?>
local withheld = {}

---@param diagnostic lsp.Diagnostic
---@param line integer
---@return boolean
local function is_premature(diagnostic, line)
  local first = diagnostic.range.start.line
  -- A blank line's range ends at the start of the next.
  local last = math.max(first, diagnostic.range['end'].line - 1)
  return first <= line and line <= last and vim.list_contains(PREMATURE_CODES, diagnostic.code)
end

--- The handler of `textDocument/publishDiagnostics`.
---@param _ lsp.ResponseError?
---@param params lsp.PublishDiagnosticsParams
---@param context lsp.HandlerContext
function M.publish(_, params, context)
  local buf = vim.api.nvim_get_current_buf()
  local line = view.typed_line(buf)
  local diagnostics = params.diagnostics
  if vim.uri_to_fname(params.uri) == vim.api.nvim_buf_get_name(buf) then
    withheld[buf] = nil
    diagnostics = vim.tbl_filter(function(diagnostic)
      return not (line and is_premature(diagnostic, line))
    end, diagnostics)
    if #diagnostics < #params.diagnostics then
      withheld[buf] = { params = params, context = context }
    end
  end
  local shown = vim.tbl_extend('force', params, { diagnostics = diagnostics })
  vim.lsp.handlers['textDocument/publishDiagnostics'](nil, shown, context)
end

---@param buf integer
function M.clear(buf)
  withheld[buf] = nil
end

---@param buf integer
---@param group integer The buffer's autocommand group.
function M.attach(buf, group)
  vim.api.nvim_create_autocmd({ 'ModeChanged', 'CursorMovedI' }, {
    group = group,
    buffer = buf,
    callback = function()
      local last = withheld[buf]
      if last then
        M.publish(nil, last.params, last.context)
      end
    end,
  })
end

return M
