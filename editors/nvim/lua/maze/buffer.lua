--- What a buffer gains while the server is attached to it.
local completion = require('maze.completion')
local hints = require('maze.hints')
local lens = require('maze.lens')
local overlay = require('maze.overlay')
local status = require('maze.status')
local typed_line = require('maze.typed_line')
local verdict_colours = require('maze.verdict_colours')

local M = {}

---@param server vim.lsp.Client
---@param buf integer
function M.attach(server, buf)
  local group = vim.api.nvim_create_augroup('maze.buffer.' .. buf, {})
  completion.attach(server, buf, group)
  hints.attach(buf, group)
  verdict_colours.enable()
  overlay.attach(buf, group)
  lens.attach(buf, group)
  typed_line.attach(buf, group)
  vim.api.nvim_create_autocmd('LspDetach', {
    group = group,
    buffer = buf,
    callback = function(event)
      if event.data.client_id == server.id then
        vim.api.nvim_del_augroup_by_id(group)
        overlay.clear(buf)
        lens.clear(buf)
        typed_line.clear(buf)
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

--- The same after a change of options, on which the hints depend too.
---@param buf integer
function M.reconfigure(buf)
  M.refresh(buf)
  hints.refresh(buf)
end

return M
