--- Starting, configuring and restarting the language server.
local audit = require('maze.audit')
local buffer = require('maze.buffer')
local client = require('maze.client')
local diagnostics = require('maze.diagnostics')
local edits = require('maze.edits')
local files = require('maze.files')
local hints = require('maze.hints')
local lens = require('maze.lens')
local line_ends = require('maze.line_ends')
local message = require('maze.message')
local options = require('maze.options')
local pictures = require('maze.pictures')
local progress = require('maze.progress')
local result = require('maze.solution.result')
local status = require('maze.status')
local typed_line = require('maze.typed_line')
local unsaved = require('maze.unsaved')

local M = {}

--- Short enough to keep up with typing, yet a macro or :substitute is sent in batches.
local DEBOUNCE_MS = 30

local group = vim.api.nvim_create_augroup('maze.server', {})

--- Warnings already given, so that ten open files give one.
---@type table<string, boolean>
local warned = {}

--- What waits for each server that is still starting, by its id.
---@type table<integer, fun(server: vim.lsp.Client)[]?>
local waiting = {}

---@param text string
local function warn_once(text)
  if not warned[text] then
    warned[text] = true
    vim.schedule(function()
      message.warn(text)
    end)
  end
end

---@return maze.Options
local function checked_options()
  local resolved, problems = options.get()
  if #problems > 0 then
    warn_once(table.concat(problems, ' ') .. ' See :help maze-options.')
  end
  return resolved
end

---@type table<string, lsp.Handler>
local handlers = {
  ['maze/status'] = function(_, counts)
    local buf = vim.uri_to_bufnr(counts.uri)
    if client.of(buf) then
      status.set(buf, counts)
      buffer.refresh(buf)
    end
  end,
  ['maze/resultOutdated'] = function(_, _, context)
    result.show_outdated(context.client_id)
  end,
  -- Neovim 0.11's own handler waits for Enter after each message.
  ['window/showMessage'] = function(_, shown)
    if shown.type <= vim.lsp.protocol.MessageType.Warning then
      message.warn(shown.message)
    else
      message.info(shown.message)
    end
  end,
  ['textDocument/publishDiagnostics'] = typed_line.publish,
  ['window/showDocument'] = edits.reveal,
  ['workspace/applyEdit'] = edits.apply,
  ['workspace/inlayHint/refresh'] = function()
    vim.iter(client.buffers()):each(pictures.refresh)
    return vim.NIL
  end,
  ['workspace/codeLens/refresh'] = function()
    vim.iter(client.buffers()):each(lens.refresh)
    return vim.NIL
  end,
}

--- A client command, whose first argument is always the document.
---@param action fun(buf: integer)
---@return fun(command: lsp.Command)
local function on_document(action)
  return function(command)
    action(vim.uri_to_bufnr(command.arguments[1] --[[@as string]]))
  end
end

local commands = {
  ['maze.showAudit'] = on_document(audit.show),
  ['maze.useLfAndUtf8'] = on_document(line_ends.use_lf_and_utf8),
}

--- The server is about to write a maze.toml, and an unsaved one could then not be saved.
---@param params lsp.ExecuteCommandParams
---@param handler? lsp.Handler
---@return lsp.Handler?
local function save_settings_first(params, handler)
  if params.command == 'maze-lsp.private.raiseLimits' then
    local path = vim.uri_to_fname(params.arguments[1] --[[@as string]])
    unsaved.save(vim.tbl_map(vim.uri_from_fname, files.configs_above(path)))
  end
  return handler
end

---@param server vim.lsp.Client
local function on_init(server)
  client.intercept(server, 'workspace/executeCommand', save_settings_first)
  hints.take_over(server)
  edits.intercept(server)
  diagnostics.configure(vim.lsp.diagnostic.get_namespace(server.id))
  -- Scheduled, as Neovim attaches the waiting buffers only after this call.
  vim.schedule(function()
    local actions = waiting[server.id] or {}
    waiting[server.id] = nil
    for _, action in ipairs(actions) do
      action(server)
    end
  end)
end

---@param id integer
local function forget(id)
  waiting[id] = nil
  vim.schedule(function()
    -- Neovim clears only the buffers that were attached, and not closed files or sources.
    vim.diagnostic.reset(vim.lsp.diagnostic.get_namespace(id))
    result.server_stopped(id)
  end)
end

--- Starts the server of a buffer's project, unless it is running.
---@param buf integer
---@param attach boolean
---@return integer? id
local function start(buf, attach)
  local current = checked_options()
  if vim.fn.executable(current.cmd[1]) == 0 then
    warn_once(('Cannot run %s. See :checkhealth maze'):format(current.cmd[1]))
    return nil
  end
  if attach then
    line_ends.assume_final_newline(buf)
  end
  local settings = options.server_settings(current)
  return vim.lsp.start({
    name = client.name,
    cmd = current.cmd,
    root_dir = vim.fs.root(buf, { 'maze.toml', '.git' }),
    settings = { maze = settings },
    init_options = {
      settings = settings,
      statusNotifications = true,
      clientCommands = vim.tbl_keys(commands),
      -- maze.solution.trust asks vim.secure before every run.
      trusted = true,
    },
    capabilities = {
      workspace = {
        codeLens = { refreshSupport = true },
        workspaceEdit = { documentChanges = true },
      },
    },
    flags = { debounce_text_changes = DEBOUNCE_MS },
    handlers = handlers,
    commands = commands,
    on_init = on_init,
    on_attach = buffer.attach,
    on_exit = function(_, _, id)
      forget(id)
    end,
  }, { bufnr = buf, attach = attach })
end

--- Attaches `buf` to the server of its project.
---@param buf integer
function M.attach(buf)
  if vim.bo[buf].buftype ~= '' or client.of(buf) then
    return
  end
  if vim.api.nvim_buf_get_name(buf) == '' then
    -- Neovim has no URI for such a buffer.
    warn_once('maze-lsp starts once this buffer has a name, as after :file new.maze')
    return
  end
  start(buf, true)
end

---@param buf integer
local function detach(buf)
  local server = client.of(buf)
  if server then
    vim.lsp.buf_detach_client(buf, server.id)
  end
end

--- Calls `action` once the server of a buffer's project is ready. It does not attach the buffer.
---@param buf integer
---@param action fun(server: vim.lsp.Client)
---@return boolean has_server
function M.with(buf, action)
  local server = client.of(buf) or vim.lsp.get_client_by_id(start(buf, false) or -1)
  if not server then
    return false
  elseif server.initialized then
    action(server)
  else
    waiting[server.id] = waiting[server.id] or {}
    table.insert(waiting[server.id], action)
  end
  return true
end

function M.restart()
  warned = {}
  for _, buf in ipairs(client.buffers()) do
    detach(buf)
  end
  for _, server in ipairs(client.all()) do
    server:stop()
  end
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].filetype == 'maze' then
      M.attach(buf)
    end
  end
end

--- Applies `vim.g.maze` to the running servers.
function M.reconfigure()
  local settings = { maze = options.server_settings(checked_options()) }
  for _, server in ipairs(client.all()) do
    server.settings = settings
    server:notify('workspace/didChangeConfiguration', { settings = settings })
  end
  vim.iter(client.buffers()):each(buffer.refresh)
end

vim.cmd([[call dictwatcheradd(g:, 'maze', {-> v:lua.require'maze.server'.reconfigure()})]])

-- To the server, a buffer under a new name is another document.
vim.api.nvim_create_autocmd('BufFilePre', {
  group = group,
  callback = function(event)
    detach(event.buf)
  end,
})

vim.api.nvim_create_autocmd({ 'BufFilePost', 'BufWritePost', 'FileType' }, {
  group = group,
  callback = function(event)
    if vim.bo[event.buf].filetype ~= 'maze' then
      detach(event.buf)
    elseif event.event ~= 'FileType' then
      M.attach(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd('LspProgress', {
  group = group,
  callback = function(event)
    local server = vim.lsp.get_client_by_id(event.data.client_id)
    if server and server.name == client.name then
      progress.show(event.data.params.token, event.data.params.value)
    end
  end,
})

return M
