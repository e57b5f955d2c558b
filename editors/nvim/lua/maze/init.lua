--- The plugin's public functions. The other modules are private.
local M = {}

--- The counts of a buffer's cases, such as `2 YES · 1 NO`, or '' outside a .maze file.
---@param buf? integer The current buffer by default.
---@return string
function M.statusline(buf)
  if buf == nil or buf == 0 then
    buf = vim.api.nvim_get_current_buf()
  end
  return require('maze.status').text(buf)
end

return M
