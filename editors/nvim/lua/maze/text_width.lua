--- Fitting text into a number of screen columns.
local M = {}

--- The longest start of `text` that fits.
---@param text string
---@param width integer
---@return string
local function start_of(text, width)
  local start = vim.fn.strcharpart(text, 0, math.max(width, 0))
  while start ~= '' and vim.fn.strdisplaywidth(start) > width do
    start = vim.fn.strcharpart(start, 0, vim.fn.strchars(start) - 1)
  end
  return start
end

--- The text, with an ellipsis in place of what does not fit.
---@param text string
---@param width integer
---@return string
function M.cut(text, width)
  if vim.fn.strdisplaywidth(text) <= width then
    return text
  end
  return start_of(text, width - 1) .. '…'
end

return M
