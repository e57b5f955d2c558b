--- Which part of a buffer is on screen.
local M = {}

--- Lines counted above and below a window, so that a short scroll finds them drawn.
local MARGIN = 40
--- More lines are drawn once a window is this near to the end of those that were.
local RESERVE = 10

--- The lines that the windows on `buf` show, from the top. No two ranges share a line.
---@param buf integer
---@param margin? integer
---@return lsp.Range[]
function M.ranges(buf, margin)
  margin = margin or MARGIN
  local windows = vim.fn.win_findbuf(buf)
  table.sort(windows, function(one, other)
    return vim.fn.line('w0', one) < vim.fn.line('w0', other)
  end)
  local ranges = {} ---@type lsp.Range[]
  for _, win in ipairs(windows) do
    local first = math.max(vim.fn.line('w0', win) - 1 - margin, 0)
    local last = math.min(vim.fn.line('w$', win) + margin, vim.api.nvim_buf_line_count(buf))
    local above = ranges[#ranges] and ranges[#ranges]['end']
    if above and first <= above.line then
      above.line = math.max(above.line, last)
    else
      local start = { line = first, character = 0 }
      table.insert(ranges, { start = start, ['end'] = { line = last, character = 0 } })
    end
  end
  return ranges
end

--- Whether `ranges` hold all that is in view of `buf`, with some lines to spare.
---@param buf integer
---@param ranges? lsp.Range[]
---@return boolean
function M.is_within(buf, ranges)
  return vim.iter(M.ranges(buf, RESERVE)):all(function(needed)
    return vim.iter(ranges or {}):any(function(range)
      return range.start.line <= needed.start.line and needed['end'].line <= range['end'].line
    end)
  end)
end

--- The columns for text in the narrowest window on `buf`.
---@param buf integer
---@return integer
function M.width(buf)
  local width = vim.o.columns
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    local info = vim.fn.getwininfo(win)[1]
    width = math.min(width, info.width - info.textoff)
  end
  return width
end

--- The line (from 0) on which the user is typing, if in `buf`.
---@param buf integer
---@return integer?
function M.typed_line(buf)
  if vim.fn.mode():match('^[iR]') and buf == vim.api.nvim_get_current_buf() then
    return vim.fn.line('.') - 1
  end
  return nil
end

--- Calls `callback` whenever other lines of `buf` may have come into view.
---@param buf integer
---@param group integer The buffer's autocommand group.
---@param callback fun(buf: integer)
function M.on_change(buf, group, callback)
  -- WinScrolled comes once for all windows, so it cannot be bound to a buffer.
  vim.api.nvim_create_autocmd({ 'WinScrolled', 'BufEnter' }, {
    group = group,
    callback = function()
      callback(buf)
    end,
  })
end

return M
