--- Completion by CTRL-X CTRL-O. Neovim inserts a snippet's label and then swaps in its text, so `.`
--- would repeat the label. Here the first line is the match, and the other lines are typed.
local M = {}

---@param item lsp.CompletionItem
---@return table
local function as_first_line(item)
  if not item.textEdit then
    return {}
  end
  -- The server's snippets have no placeholders.
  item.insertTextFormat = vim.lsp.protocol.InsertTextFormat.PlainText
  return { word = item.textEdit.newText:match('^[^\r\n]*') }
end

---@param server vim.lsp.Client
local function type_other_lines(server)
  local completed = vim.tbl_get(vim.v.completed_item, 'user_data', 'nvim', 'lsp')
  if vim.v.event.reason ~= 'accept' or not completed or completed.client_id ~= server.id then
    return
  end
  local item = completed.completion_item ---@type lsp.CompletionItem
  -- It is still a snippet if the user turned completion on before we did. Neovim expands that.
  if item.textEdit and item.insertTextFormat == vim.lsp.protocol.InsertTextFormat.PlainText then
    local other_lines = item.textEdit.newText:gsub('\r', ''):match('\n.*')
    vim.api.nvim_feedkeys(other_lines or '', 'in', false)
  end
end

---@param server vim.lsp.Client
---@param buf integer
---@param group integer The buffer's autocommand group.
function M.attach(server, buf, group)
  if not server:supports_method('textDocument/completion') then
    return
  end
  vim.lsp.completion.enable(true, server.id, buf, { convert = as_first_line })
  vim.api.nvim_create_autocmd('CompleteDone', {
    group = group,
    buffer = buf,
    callback = function()
      type_other_lines(server)
    end,
  })
end

return M
