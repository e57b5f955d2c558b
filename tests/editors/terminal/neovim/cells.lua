local open = require('neovim.open')
local t = require('harness')

local KEYS = [[
  vim.keymap.set({ 'n', 'x' }, ',w', '<Cmd>Maze wall<CR>')
  vim.keymap.set('n', ',s', '<Cmd>Maze start<CR>')
  vim.keymap.set('n', ',d', '<Cmd>Maze door<CR>')
]]

local function case(rows)
  return ('3 4 5\n%s\n0 0 0\n'):format(rows:gsub(' ', '\n'))
end

local function open_empty_grid()
  local nvim = open({ ['a.maze'] = case('S... .... ...D') }, KEYS)
  nvim:sees('#1 YES')
  return nvim
end

t.test('toggles walls by a key: one cell, a block, a selection and a range', function()
  local nvim = open_empty_grid()
  for _, step in ipairs({
    { keys = '3G0,w', rows = 'S... X... ...D' },
    { keys = ',w', rows = 'S... .... ...D' },
    { keys = '2G0l<C-v>jl,w', rows = 'SXX. .XX. ...D' },
    { keys = 'u', rows = 'S... .... ...D' },
    { keys = '3G$vj0:Maze wall<CR>', rows = 'S... ...X X..D' },
    { keys = ':3,4Maze wall<CR>', rows = 'S... XXXX XXXD' },
  }) do
    nvim:press(step.keys)
    nvim.saves(case(step.rows))
  end
end)

t.test('moves S and D by a key, and says when the cursor is on no cell', function()
  local nvim = open_empty_grid()
  nvim:press('3G0l,s')
  nvim.saves(case('.... .S.. ...D'))
  nvim:press('2G$,d')
  nvim.saves(case('...D .S.. ....'))
  nvim:press('G,s')
  nvim:sees('on a cell')
  nvim:press(':Maze<CR>')
  nvim:sees('needs a command%. Try add')
end)

t.test('moves S and D by keys that are pressed before the server has answered', function()
  local nvim = open_empty_grid()
  nvim:press('3G0,wl,wl,s$,d')
  nvim.saves(case('.... XXSD ....'))
end)
