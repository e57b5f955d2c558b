--- Which part of a buffer is on screen.
local M = {}

--- Lines counted above and below a window, so that a short scroll finds them drawn.
local MARGIN = 40

--- One range for each window on `buf`.
---@param buf integer
---@return lsp.Range[]
function M.ranges(buf)
  return vim.tbl_map(function(win)
    local last = math.min(vim.fn.line('w$', win) + MARGIN, vim.api.nvim_buf_line_count(buf))
    return {
      start = { line = math.max(vim.fn.line('w0', win) - 1 - MARGIN, 0), character = 0 },
      ['end'] = { line = last, character = 0 },
    }
  end, vim.fn.win_findbuf(buf))
end

--- Calls `callback` whenever other lines of `buf` come into view.
---@param buf integer
---@param group integer The buffer's autocommand group.
---@param callback fun(buf: integer)
function M.on_change(buf, group, callback)
  local last = M.ranges(buf)
  -- WinScrolled comes once for all windows, so it cannot be bound to a buffer.
  vim.api.nvim_create_autocmd({ 'WinScrolled', 'BufEnter' }, {
    group = group,
    callback = function(event)
      local ranges = M.ranges(buf)
      local was_entered = event.event == 'BufEnter' and event.buf == buf
      if was_entered or not vim.deep_equal(ranges, last) then
        last = ranges
        callback(buf)
      end
    end,
  })
end

return M
