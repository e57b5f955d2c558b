--- What the plugin says to the user.
local M = {}

---@param text string
function M.info(text)
  vim.notify(text, vim.log.levels.INFO, { title = 'maze-lsp' })
end

--- Never of level ERROR, which inside an autocommand becomes a stack trace.
---@param text string
function M.warn(text)
  vim.notify(text, vim.log.levels.WARN, { title = 'maze-lsp' })
end

--- Shows a passing line, cut to fit so that it never waits for Enter.
---@param text string
function M.flash(text)
  local line = vim.fn.strtrans(text)
  local fitting = vim.fn.matchstr(line, ('^.*\\%%<%dv'):format(math.max(vim.v.echospace, 2)))
  vim.api.nvim_echo({ { fitting } }, false, {})
end

return M
