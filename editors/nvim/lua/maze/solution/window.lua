--- The window in which a test's result stays while the user edits.
local M = {}

---@class maze.WindowContent
---@field text string
---@field highlight? string For the first line.
---@field next_steps string[] Subcommands of :Maze.

local NAME = 'maze://result'
--- From this width on, the result fits beside a source of 80 columns.
local WIDE_SCREEN = 150
--- The keys of the window, and the subcommands that they run.
local KEYS = { a = 'add', r = 'run', c = 'solution', m = 'mark' }
--- What each subcommand does, for the window's bar.
local STEPS = {
  add = 'keeps the counter-example',
  cancel = 'stops it',
  mark = 'goes to the line',
  run = 'tests again',
  solution = 'tests another',
}

local namespace = vim.api.nvim_create_namespace('maze.result')

local result_buf = -1
local bar = ''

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
local function split()
  local place = { win = -1, split = 'below' }
  if vim.o.columns >= WIDE_SCREEN then
    place.split = 'right'
  end
  local win = vim.api.nvim_open_win(buffer(), false, place)
  local options = vim.wo[win][0]
  options.wrap = true
  options.linebreak = true
  options.breakindent = true
  options.winbar = bar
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

--- The current window, or the first one if the user is in the result.
---@return integer win
function M.editing_window()
  return vim.api.nvim_get_current_buf() == result_buf and vim.fn.win_getid(1)
    or vim.api.nvim_get_current_win()
end

--- Replaces the text, without opening the window.
---@param content maze.WindowContent
function M.update(content)
  local buf = buffer()
  local lines = vim.split(content.text, '\n', { trimempty = true })
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, lines)
  vim.bo[buf].modifiable = false
  local heading = { id = 1, end_col = #lines[1], hl_group = content.highlight }
  vim.api.nvim_buf_set_extmark(buf, namespace, 0, 0, heading)

  local steps = vim.tbl_map(function(subcommand)
    return (':Maze %s %s'):format(subcommand, STEPS[subcommand])
  end, content.next_steps)
  -- A bar that is too long loses its end, not its start.
  bar = table.concat(steps, ' · ') .. '%<'
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    vim.wo[win][0].winbar = bar
    vim.api.nvim_win_set_cursor(win, { 1, 0 })
  end
end

function M.open()
  -- No window can be opened while the command-line window is.
  if vim.fn.getcmdwintype() ~= '' then
    vim.api.nvim_create_autocmd(
      'CmdwinLeave',
      { once = true, callback = vim.schedule_wrap(M.open) }
    )
    return
  end
  local win = vim.fn.bufwinid(buffer())
  fit_height(win == -1 and split() or win)
end

return M
