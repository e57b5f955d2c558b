--- How Neovim shows the server's diagnostics: while the user types, each below its line.
local view = require('maze.view')

local M = {}

--- Neovim points at a message with the same line characters as a path, so this sets the two apart.
local BULLET = '■ '
--- The width of the line that points at a message.
local LEAD_WIDTH = 6
local MIN_WIDTH = 20

--- Neovim does not wrap a virtual line, but it starts a new one at each line end.
---@param diagnostic vim.Diagnostic
---@return string
local function wrapped(diagnostic)
  local width = math.max(view.width(diagnostic.bufnr) - diagnostic.col - LEAD_WIDTH, MIN_WIDTH)
  local lines = {}
  for word in (BULLET .. diagnostic.message):gmatch('%S+') do
    local longer = lines[#lines] and lines[#lines] .. ' ' .. word
    if longer and vim.fn.strdisplaywidth(longer) <= width then
      lines[#lines] = longer
    else
      table.insert(lines, word)
    end
  end
  return table.concat(lines, '\n')
end

--- The user's own signs, unless one would open the sign column and so push the grid aside.
---@param namespace integer
---@param buf integer
---@return any
local function steady_signs(namespace, buf)
  local win = vim.fn.win_findbuf(buf)[1] or 0
  if vim.bo[buf].filetype == 'maze' and vim.startswith(vim.wo[win].signcolumn, 'auto') then
    return false
  end
  local signs = vim.diagnostic.config().signs
  if type(signs) == 'function' then
    return signs(namespace, buf)
  end
  return signs
end

--- A user who has set up `virtual_text` or `virtual_lines` keeps that.
---@param namespace integer
function M.configure(namespace)
  local global = vim.diagnostic.config() or {}
  local settings = { update_in_insert = true, severity_sort = true, signs = steady_signs }
  if type(global.virtual_text) ~= 'table' and not global.virtual_lines then
    settings.virtual_text = false
    settings.virtual_lines = { format = wrapped }
  end
  vim.diagnostic.config(settings, namespace)
  vim.api.nvim_create_autocmd({ 'WinResized', 'BufWinEnter' }, {
    group = vim.api.nvim_create_augroup('maze.diagnostics.' .. namespace, {}),
    desc = 'Wrap the messages for the new width',
    callback = function()
      for _, buf in ipairs(vim.fn.tabpagebuflist()) do
        vim.diagnostic.show(namespace, buf)
      end
    end,
  })
end

return M
