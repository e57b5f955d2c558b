--- Draws the server's inlay hints. Neovim's own have one faint colour, and it draws a line only once
--- for each version of the text, so a late verdict would never show.
local M = {}

local namespace = vim.api.nvim_create_namespace('maze.hints')

local VERDICT_HIGHLIGHTS =
  { yes = 'mazeYes', no = 'mazeNo', invalid = 'mazeInvalid', unknown = 'mazeUnknown' }
local ROW_HIGHLIGHTS = { yes = 'mazePath', no = 'mazeOtherPath' }

--- Keeps Neovim from drawing them a second time, for a user who turns hints on everywhere.
---@param server vim.lsp.Client
function M.take_over(server)
  server.server_capabilities.inlayHintProvider = nil
end

---@param buf integer
function M.clear(buf)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
end

---@param hint lsp.InlayHint
---@return string[] chunk A text and its highlight.
local function as_chunk(hint)
  local data = hint.data --[[@as { verdict?: string, row?: string, empty?: boolean }]]
  local key = data.empty and ' (CTRL-X CTRL-O)' or ''
  local highlight = VERDICT_HIGHLIGHTS[data.verdict] or ROW_HIGHLIGHTS[data.row] or 'mazeHint'
  return { hint.label .. key, highlight }
end

---@param buf integer
---@param hints lsp.InlayHint[]
---@param encoding 'utf-8'|'utf-16'|'utf-32'
function M.draw(buf, hints, encoding)
  M.clear(buf)
  for _, hint in ipairs(hints) do
    local row = hint.position.line
    local line = vim.fn.getbufoneline(buf, row + 1)
    local column = vim.str_byteindex(line, encoding, hint.position.character, false)
    vim.api.nvim_buf_set_extmark(buf, namespace, row, column, {
      virt_text = { as_chunk(hint) },
      virt_text_pos = 'inline',
      invalidate = true,
      undo_restore = false,
      strict = false,
    })
  end
end

return M
