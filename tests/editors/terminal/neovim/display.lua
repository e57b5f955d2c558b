-- What the screen shows, colours included.
local colours = require('colours')
local open = require('neovim.open')
local t = require('harness')

-- One row is below the judge's limits, and makes each picture one line.
local ROOMY = '[limits]\nrows = [1, 6]\ncolumns = [2, 30]\n'
local TOO_SHORT = '1 5 2\nS...D\n'

for _, background in ipairs({ 'dark', 'light' }) do
  local init = ('vim.o.termguicolors = true\nvim.o.background = %q'):format(background)

  t.test('tells the verdicts apart at 4.5:1 on a ' .. background .. ' background', function()
    colours.tells_verdicts_apart(open({ ['a.maze'] = colours.ALL_VERDICTS }, init))
  end)

  t.test('draws each case once and in colour on a ' .. background .. ' background', function()
    local cases = TOO_SHORT .. '1 3 2\nS.D\n' .. '1 4 3\nS.XD\n' .. '0 0 0\n'
    local nvim = open({ ['a.maze'] = cases, ['maze.toml'] = ROOMY }, init)
    nvim:sees('\nS%.%.%.D +S → → → D', '\nS%.D +S───D', '\nS%.XD +%(purple')
    t.equal(colours.at(nvim, '→').text, colours.at(nvim, '#1 NO').text)
    t.equal(colours.at(nvim, '─').text, colours.at(nvim, '#2 YES').text)
    local reached = colours.at(nvim, '%.XD')
    assert(reached.background ~= colours.at(nvim, 'XD').background, 'no tint')
    assert(
      colours.contrast(reached) >= 4.5,
      ('a tinted cell has %.1f:1'):format(colours.contrast(reached))
    )
  end)
end

t.test('draws a wide grid once, on the grid or else beside it', function()
  local nvim =
    open({ ['a.maze'] = '1 26 25\nS' .. ('.'):rep(24) .. 'D\n0 0 0\n', ['maze.toml'] = ROOMY })
  nvim:sees('#1 YES', '\nS[─]+D *\n')
  nvim:press(':Maze overlay<CR>')
  nvim:sees('\nS%.+D +S[─]+D')
end)

t.test('keeps the grid in place when a problem appears', function()
  local nvim = open()
  nvim:sees('\n4 4 5 +#1 NO')
  nvim:press('8Gx')
  nvim:sees('■', '\n4 4 5 +#1 NO')
  nvim:press(':set signcolumn=yes<CR>x')
  nvim:sees('\nE X%.')
end)

t.test('shows the whole of a long message, within the window', function()
  local nvim = open({ ['a.maze'] = '5 5 8\nS.\n' .. t.sample })
  nvim:sees('■', '#1 INVALID')
  local message = nvim.lua('return vim.diagnostic.get()[1].message')
  assert(#message > 60, message)
  for _, keys in ipairs({ '', ':vsplit<CR>:enew<CR><C-w>l' }) do
    nvim:press(keys)
    local words = vim.tbl_map(vim.pesc, vim.split(message, ' '))
    nvim:sees(table.concat(words, '%f[%s].-'))
  end
  nvim:sees('… · :Maze audit')
end)

t.test('does not call the line being typed blank', function()
  local nvim = open()
  nvim:sees('#2 YES')
  nvim:press('2Grs5Go')
  -- The server has seen the new line once the second case's verdict has moved with it.
  nvim:sees('■', '\n *\n3 4 5 +#2 YES')
  local codes = 'return vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(0))'
  vim.wait(300)
  assert(not vim.list_contains(nvim.lua(codes), 'blank-line'), 'it is called blank')
  nvim:press('<Esc>')
  t.until_true('the blank line to be reported', function()
    return vim.list_contains(nvim.lua(codes), 'blank-line')
  end)
end)

t.test('repeats a completed grid with the dot', function()
  local nvim = open({ ['a.maze'] = '2 3 3\n\n2 3 5\n\n0 0 0\n' })
  nvim:sees('■')
  nvim:press('2Gi<C-x><C-o>')
  nvim:sees('2×3 grid')
  nvim:press('<C-y><Esc>5G.')
  nvim.saves('2 3 3\nS..\n..D\n2 3 5\nS..\n..D\n0 0 0\n')
end)

t.test('shows the format in an empty file, and completes a first case', function()
  local nvim = open({ ['a.maze'] = '' })
  nvim:sees('N M T.*CTRL%-X CTRL%-O%)')
  nvim:press('i<C-x><C-o>')
  nvim:sees('Example case')
  nvim:press('<C-y><Esc>')
  nvim:sees('#1 YES')
  nvim.saves('3 4 5\nS...\n....\n...D\n0 0 0\n')
end)

t.test('completes a grid from the end of its header', function()
  local nvim = open({ ['a.maze'] = '2 3 3\n' })
  nvim:sees('■')
  nvim:press('A <C-x><C-o>')
  nvim:sees('2×3 grid')
  nvim:press('<C-y><Esc>')
  nvim.saves('2 3 3\nS..\n..D\n0 0 0\n')
end)

t.test('lists the audit one mistake to an entry, and catches the one that is picked', function()
  local nvim = open()
  nvim:sees('%d+ of %d+')
  nvim:press(':Maze audit<CR>')
  nvim:sees('\n1: Add cases', '\n2: ', '\n3: ', 'Type number')
  nvim:press('2<CR>')
  nvim:sees('Added [12] case')
end)
