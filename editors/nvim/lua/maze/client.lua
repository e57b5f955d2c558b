--- Finding a buffer's server and asking things of it.
local message = require('maze.message')

local M = { name = 'maze-lsp' }

---@param buf integer
---@return vim.lsp.Client?
function M.of(buf)
  return vim.lsp.get_clients({ name = M.name, bufnr = buf })[1]
end

--- The buffers that a server is attached to.
---@return integer[]
function M.buffers()
  return vim.tbl_filter(function(buf)
    return vim.api.nvim_buf_is_loaded(buf) and M.of(buf) ~= nil
  end, vim.api.nvim_list_bufs())
end

--- Neovim 0.12 decodes a null field as `vim.NIL`, which is true in a condition.
---@param result any
---@return any
local function without_nulls(result)
  if type(result) ~= 'table' then
    return result ~= vim.NIL and result or nil
  end
  for key, value in pairs(result) do
    if value == vim.NIL then
      result[key] = nil
    end
  end
  return result
end

--- Sends a request about `buf`, unless its server has gone.
---@param buf integer
---@param method string
---@param params table All but `textDocument`.
---@param handler lsp.Handler
---@return integer? id
function M.request(buf, method, params, handler)
  local client = M.of(buf)
  if not client then
    return nil
  end
  params.textDocument = vim.lsp.util.make_text_document_params(buf)
  ---@cast method vim.lsp.protocol.Method.ClientToServer.Request Neovim lists no custom methods.
  local _, id = client:request(method, params, function(err, result, context)
    handler(err, without_nulls(result), context)
  end, buf)
  return id
end

--- Like `request`, for what the user asked for: a failure is shown.
---@param buf integer
---@param method string
---@param params table
---@param on_result? fun(result: any)
function M.ask(buf, method, params, on_result)
  M.request(buf, method, params, function(err, result)
    if err then
      message.warn(err.message)
    elseif on_result then
      on_result(result)
    end
  end)
end

--- Runs a server command, whose first argument is always the document.
---@param buf integer
---@param command string
---@param ... any
function M.execute(buf, command, ...)
  local arguments = { vim.uri_from_bufnr(buf), ... }
  M.ask(buf, 'workspace/executeCommand', { command = command, arguments = arguments })
end

return M
