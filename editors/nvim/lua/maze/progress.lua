--- Shows the server's progress on the command line. Neovim shows it nowhere by itself.
local message = require('maze.message')

local M = {}

--- Work whose result has been shown. Its last progress reports can still arrive.
---@type table<lsp.ProgressToken, boolean>
local dismissed = {}

---@param token lsp.ProgressToken
function M.dismiss(token)
  dismissed[token] = true
  message.end_flash()
end

---@param token lsp.ProgressToken
---@param report { kind: string, title?: string, percentage?: integer, message?: string }
function M.show(token, report)
  if dismissed[token] or message.is_being_read() or vim.fn.mode(true) ~= 'n' then
    return
  elseif report.kind == 'end' then
    message.end_flash()
    return
  end
  local parts = { report.title }
  if report.percentage then
    table.insert(parts, ('%d%%'):format(report.percentage))
  end
  if report.message then
    table.insert(parts, report.message)
  end
  message.flash(table.concat(parts, ' · '))
end

return M
