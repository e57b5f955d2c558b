--- What a buffer gains while the server is attached to it.
local hints = require('maze.hints')
local lens = require('maze.lens')
local overlay = require('maze.overlay')
local status = require('maze.status')

local M = {}

--- Neovim hides diagnostics until insert mode ends, and their text always. Ours alone change.
---@param server vim.lsp.Client
local function show_diagnostics_live(server)
  local global = vim.diagnostic.config() or {}
  local settings = { update_in_insert = true, severity_sort = true } ---@type vim.diagnostic.Opts
  if not global.virtual_text and not global.virtual_lines then
    settings.virtual_text = true
  end
  vim.diagnostic.config(settings, vim.lsp.diagnostic.get_namespace(server.id))
end

---@param server vim.lsp.Client
---@param buf integer
function M.attach(server, buf)
  show_diagnostics_live(server)
  if server:supports_method('textDocument/completion') then
    -- Without this, CTRL-X CTRL-O does not expand the grid snippet.
    vim.lsp.completion.enable(true, server.id, buf)
  end

  local group = vim.api.nvim_create_augroup('maze.buffer.' .. buf, {})
  hints.attach(buf, group)
  overlay.attach(buf, group)
  lens.attach(buf, group)
  vim.api.nvim_create_autocmd('LspDetach', {
    group = group,
    buffer = buf,
    callback = function(event)
      if event.data.client_id == server.id then
        vim.api.nvim_del_augroup_by_id(group)
        overlay.clear(buf)
        lens.clear(buf)
        status.set(buf, nil)
      end
    end,
  })
end

--- Brings what is drawn up to date with the server.
---@param buf integer
function M.refresh(buf)
  overlay.refresh(buf)
  lens.refresh(buf)
end

return M
