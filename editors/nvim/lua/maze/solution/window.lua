--- The window in which a test's result stays while the user edits.
local M = {}

local NAME = 'maze://result'
--- From this width on, the result fits beside a source of 80 columns.
local WIDE_SCREEN = 150
--- The keys of the window, and the subcommands that they run.
local KEYS = { a = 'add', r = 'run', c = 'solution' }

local result_buf = -1

---@return integer buf
local function buffer()
  if vim.api.nvim_buf_is_loaded(result_buf) then
    return result_buf
  elseif vim.api.nvim_buf_is_valid(result_buf) then
    vim.api.nvim_buf_delete(result_buf, { force = true })
  end
  result_buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(result_buf, NAME)
  for key, subcommand in pairs(KEYS) do
    vim.keymap.set('n', key, ('<Cmd>Maze %s<CR>'):format(subcommand), { buffer = result_buf })
  end
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = result_buf })
  return result_buf
end

--- Opens the window without entering it.
---@return integer win
local function open()
  local place = { win = -1, split = 'below' }
  if vim.o.columns >= WIDE_SCREEN then
    place.split = 'right'
  end
  local win = vim.api.nvim_open_win(buffer(), false, place)
  local options = vim.wo[win][0]
  options.wrap = true
  options.linebreak = true
  options.number = false
  options.relativenumber = false
  options.list = false
  options.spell = false
  options.signcolumn = 'no'
  options.winfixheight = true
  return win
end

--- A window below the others gets the height of its text, up to three fifths of the screen.
---@param win integer
local function fit_height(win)
  if vim.o.columns < WIDE_SCREEN and vim.fn.winnr('$') > 1 then
    local with_winbar = vim.api.nvim_win_text_height(win, {}).all + 1
    vim.api.nvim_win_set_height(win, math.min(with_winbar, math.floor(vim.o.lines * 3 / 5)))
  end
end

---@param win integer
---@return boolean
function M.is_result(win)
  return vim.api.nvim_win_get_buf(win) == result_buf
end

--- Replaces the text, without opening the window.
---@param text string
---@param next_steps string For the window's bar.
function M.update(text, next_steps)
  local buf = buffer()
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, vim.split(text, '\n', { trimempty = true }))
  vim.bo[buf].modifiable = false
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    vim.wo[win][0].winbar = next_steps
    vim.api.nvim_win_set_cursor(win, { 1, 0 })
  end
end

---@param text string
---@param next_steps string For the window's bar.
function M.show(text, next_steps)
  -- No window can be opened while the command-line window is.
  if vim.fn.getcmdwintype() ~= '' then
    vim.api.nvim_create_autocmd('CmdwinLeave', {
      once = true,
      callback = vim.schedule_wrap(function()
        M.show(text, next_steps)
      end),
    })
    return
  end
  local win = vim.fn.bufwinid(buffer())
  if win == -1 then
    win = open()
  end
  M.update(text, next_steps)
  fit_height(win)
end

return M
