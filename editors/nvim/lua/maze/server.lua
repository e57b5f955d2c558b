--- Starting, configuring and restarting the language server.
local buffer = require('maze.buffer')
local client = require('maze.client')
local hints = require('maze.hints')
local lens = require('maze.lens')
local line_ends = require('maze.line_ends')
local message = require('maze.message')
local options = require('maze.options')
local progress = require('maze.progress')
local status = require('maze.status')

local M = {}

local group = vim.api.nvim_create_augroup('maze.server', {})

--- Warnings already given, so that ten open files give one.
---@type table<string, boolean>
local warned = {}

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
  -- Neovim 0.11's own handler waits for Enter after each message.
  ['window/showMessage'] = function(_, shown)
    local is_bad = shown.type <= vim.lsp.protocol.MessageType.Warning
    local show = is_bad and message.warn or message.info
    vim.cmd.redraw()
    show(shown.message)
  end,
  ['workspace/inlayHint/refresh'] = function()
    vim.iter(client.buffers()):each(hints.refresh)
    return vim.NIL
  end,
  ['workspace/codeLens/refresh'] = function()
    vim.iter(client.buffers()):each(lens.refresh)
    return vim.NIL
  end,
}

---@type table<string, fun(command: lsp.Command)>
local commands = {
  ['maze.useLfAndUtf8'] = function(command)
    line_ends.use_lf_and_utf8(vim.uri_to_bufnr(command.arguments[1] --[[@as string]]))
  end,
}

--- Attaches `buf` to the server of its project, which is started if need be.
---@param buf integer
function M.start(buf)
  if vim.bo[buf].buftype ~= '' then
    return
  end
  if vim.api.nvim_buf_get_name(buf) == '' then
    -- Neovim has no URI for such a buffer.
    warn_once('maze-lsp starts once this buffer has a name, as after :file new.maze')
    return
  end
  local current = checked_options()
  if vim.fn.executable(current.cmd[1]) == 0 then
    warn_once(('Cannot run %s. See :checkhealth maze'):format(current.cmd[1]))
    return
  end
  line_ends.assume_final_newline(buf)
  local settings = options.server_settings(current)
  vim.lsp.start({
    name = client.name,
    cmd = current.cmd,
    root_dir = vim.fs.root(buf, { 'maze.toml', '.git' }),
    settings = { maze = settings },
    init_options = {
      settings = settings,
      statusNotifications = true,
      clientCommands = vim.tbl_keys(commands),
      -- maze.solution asks vim.secure before every run.
      trusted = true,
    },
    capabilities = { workspace = { codeLens = { refreshSupport = true } } },
    -- Short enough to keep up with typing, yet a macro or :substitute is sent in batches.
    flags = { debounce_text_changes = 30 },
    handlers = handlers,
    commands = commands,
    on_init = hints.intercept,
    on_attach = buffer.attach,
  }, { bufnr = buf })
end

function M.restart()
  warned = {}
  for _, server in ipairs(vim.lsp.get_clients({ name = client.name })) do
    for buf in pairs(server.attached_buffers) do
      vim.lsp.buf_detach_client(buf, server.id)
    end
    server:stop()
  end
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].filetype == 'maze' then
      M.start(buf)
    end
  end
end

--- Applies `vim.g.maze` to the running servers.
function M.reconfigure()
  local settings = { maze = options.server_settings(checked_options()) }
  for _, server in ipairs(vim.lsp.get_clients({ name = client.name })) do
    server.settings = settings
    server:notify('workspace/didChangeConfiguration', { settings = settings })
  end
  vim.iter(client.buffers()):each(buffer.refresh)
end

vim.cmd([[call dictwatcheradd(g:, 'maze', {-> v:lua.require'maze.server'.reconfigure()})]])

-- To the server, a buffer under a new name is another document.
vim.api.nvim_create_autocmd({ 'BufFilePre', 'BufFilePost', 'BufWritePost' }, {
  group = group,
  callback = function(event)
    local server = client.of(event.buf)
    if event.event == 'BufFilePre' then
      if server then
        vim.lsp.buf_detach_client(event.buf, server.id)
      end
    elseif not server and vim.bo[event.buf].filetype == 'maze' then
      M.start(event.buf)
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
