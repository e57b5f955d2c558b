--- Makes sure that an edit is applied only to the version of the text that it was made for.
local client = require('maze.client')
local message = require('maze.message')
local view = require('maze.view')

local M = {}

--- Neovim opens every document as version 0, and never checks an edit for that version.
--- Later versions are the buffer's `changedtick`, so the first is made that too.
---@param server vim.lsp.Client
local function number_opened_text(server)
  local notify = server.notify
  ---@diagnostic disable-next-line: duplicate-set-field
  server.notify = function(self, method, params, ...)
    if method == 'textDocument/didOpen' and params then
      local buf = vim.uri_to_bufnr(params.textDocument.uri)
      params.textDocument.version = vim.b[buf].changedtick
      vim.lsp.util.buf_versions[buf] = params.textDocument.version
    end
    ---@diagnostic disable-next-line: redundant-parameter
    return notify(self, method, params, ...)
  end
end

--- The edits of formatting carry no version, and Neovim applies them however late they come.
---@param server vim.lsp.Client
local function drop_stale_formatting(server)
  local method = 'textDocument/formatting'
  client.intercept(server, method, function(params, handler)
    local buf = vim.uri_to_bufnr(params.textDocument.uri)
    local version = client.version(buf)
    local pass_on = handler or vim.lsp.handlers[method]
    return function(err, edits, context)
      if edits and client.version(buf) ~= version then
        message.warn('Not formatted, because the text has changed. Format it again.')
        edits = nil
      end
      pass_on(err, edits, context)
    end
  end)
end

---@param server vim.lsp.Client
function M.intercept(server)
  number_opened_text(server)
  drop_stale_formatting(server)
end

--- Puts the cursor back after an edit, so that the user can finish the line that they are typing.
---@param apply fun()
local function keeping_typed_line(apply)
  local buf = vim.api.nvim_get_current_buf()
  local row = view.typed_line(buf)
  local line = vim.api.nvim_get_current_line()
  local cursor = vim.api.nvim_win_get_cursor(0)
  apply()
  if row and vim.fn.getline(row + 1) == line then
    vim.api.nvim_win_set_cursor(0, cursor)
  end
end

--- The handler of `workspace/applyEdit`. Neovim's own says that it applied an edit that it skipped.
---@param _ lsp.ResponseError?
---@param params lsp.ApplyWorkspaceEditParams
---@param context lsp.HandlerContext
---@return lsp.ApplyWorkspaceEditResult
function M.apply(_, params, context)
  for _, change in ipairs(params.edit.documentChanges or {}) do
    local document = change.textDocument
    if document and type(document.version) == 'number' then
      local buf = vim.uri_to_bufnr(document.uri)
      if not client.of(buf) or client.version(buf) ~= document.version then
        -- Any request sends the keys that Neovim has held back, so the server's next try has them.
        client.request(buf, 'maze/isInput', {}, function() end)
        return { applied = false, failureReason = 'The text has changed.' }
      end
      if not vim.bo[buf].modifiable then
        return { applied = false, failureReason = 'The buffer is not modifiable.' }
      end
    end
  end
  local server = assert(vim.lsp.get_client_by_id(context.client_id))
  keeping_typed_line(function()
    vim.lsp.util.apply_workspace_edit(params.edit, server.offset_encoding)
  end)
  return { applied = true }
end

--- The handler of `window/showDocument`, by which the server points at cases that it has added.
--- Neovim's own would move the cursor under a user's typing, or take over the current window.
---@param _ lsp.ResponseError?
---@param params lsp.ShowDocumentParams
---@return lsp.ShowDocumentResult
function M.reveal(_, params)
  local buf = vim.uri_to_bufnr(params.uri)
  local win = vim.fn.bufwinid(buf)
  if buf == vim.api.nvim_get_current_buf() then
    if vim.fn.mode(true) ~= 'n' then
      return { success = false }
    end
    win = vim.api.nvim_get_current_win()
  end
  if win == -1 or not params.selection then
    return { success = false }
  end
  vim.api.nvim_win_call(win, function()
    vim.cmd(('normal! %dGzvzz'):format(params.selection.start.line + 1))
  end)
  return { success = true }
end

return M
