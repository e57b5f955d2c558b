--- Finding a buffer's server and asking things of it.
local message = require('maze.message')

local M = { name = 'maze-lsp' }

---@param buf integer
---@return vim.lsp.Client?
function M.of(buf)
  return vim.lsp.get_clients({ name = M.name, bufnr = buf })[1]
end

--- The running servers, one for each project.
---@return vim.lsp.Client[]
function M.all()
  return vim.lsp.get_clients({ name = M.name })
end

--- The buffers that a server is attached to.
---@return integer[]
function M.buffers()
  return vim.tbl_filter(function(buf)
    return vim.api.nvim_buf_is_loaded(buf) and M.of(buf) ~= nil
  end, vim.api.nvim_list_bufs())
end

--- The number by which the server knows the buffer's present text.
---@param buf integer
---@return integer
function M.version(buf)
  return vim.lsp.util.buf_versions[buf]
end

--- Neovim 0.12 decodes a null field as `vim.NIL`, which is true in a condition.
---@param result any
---@return any
local function without_nulls(result)
  if result == vim.NIL then
    return nil
  end
  if type(result) == 'table' then
    for key, value in pairs(result) do
      if value == vim.NIL then
        result[key] = nil
      end
    end
  end
  return result
end

--- Sends a request, after whatever edits Neovim has held back.
---@param server vim.lsp.Client
---@param method string
---@param params table
---@param handler lsp.Handler
---@return integer? id
function M.send(server, method, params, handler)
  ---@cast method vim.lsp.protocol.Method.ClientToServer.Request Neovim lists no custom methods.
  local _, id = server:request(method, params, function(err, result, context)
    handler(err, without_nulls(result), context)
  end)
  return id
end

--- Sends a request about `buf`, unless its server has gone.
---@param buf integer
---@param method string
---@param params table All but `textDocument`.
---@param handler lsp.Handler
function M.request(buf, method, params, handler)
  local server = M.of(buf)
  if server then
    params.textDocument = vim.lsp.util.make_text_document_params(buf)
    M.send(server, method, params, handler)
  end
end

--- A handler for what the user asked for: a failure is shown.
---@param on_result fun(result: any)
---@return lsp.Handler
function M.or_warn(on_result)
  return function(err, result)
    if err then
      message.warn(err.message)
    else
      on_result(result)
    end
  end
end

--- Runs a server command, whose first argument is always the document.
---@param buf integer
---@param command string
---@param arguments? any[] Those after the document.
---@param on_done? fun()
function M.execute(buf, command, arguments, on_done)
  local server = M.of(buf)
  if not server then
    message.warn('maze-lsp is not running in that file. See :checkhealth maze')
    return
  end
  local all_arguments = vim.list_extend({ vim.uri_from_bufnr(buf) }, arguments or {})
  local params = { command = command, arguments = all_arguments }
  M.send(server, 'workspace/executeCommand', params, function(err)
    if err then
      message.warn(err.message)
    end
    if on_done then
      on_done()
    end
  end)
end

--- Shows `wrap` each request for `method`, whoever makes it. It returns the handler to use.
---@param server vim.lsp.Client
---@param method string
---@param wrap fun(params: table, handler?: lsp.Handler, buf?: integer): lsp.Handler?
function M.intercept(server, method, wrap)
  local request = server.request
  ---@diagnostic disable-next-line: duplicate-set-field
  server.request = function(self, asked_method, params, handler, buf)
    if asked_method == method and params then
      handler = wrap(params, handler, buf)
    end
    return request(self, asked_method, params, handler, buf)
  end
end

return M
