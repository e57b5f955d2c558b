--- Turns the plugin's features on in a buffer while the server is attached to it.
local completion = require('maze.completion')
local lens = require('maze.lens')
local pictures = require('maze.pictures')
local status = require('maze.status')
local typed_line = require('maze.typed_line')

local M = {}

---@param server vim.lsp.Client
---@param buf integer
function M.attach(server, buf)
  local group = vim.api.nvim_create_augroup('maze.buffer.' .. buf, {})
  completion.attach(server, buf, group)
  pictures.attach(buf, group)
  lens.attach(buf, group)
  typed_line.attach(buf, group)
  vim.api.nvim_create_autocmd('LspDetach', {
    group = group,
    buffer = buf,
    callback = function(event)
      if event.data.client_id == server.id then
        vim.api.nvim_del_augroup_by_id(group)
        pictures.clear(buf)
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
  pictures.refresh(buf)
  lens.refresh(buf)
end

return M
