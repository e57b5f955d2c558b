local open = require('neovim.open')
local t = require('harness')

local COUNTS = [[vim.o.statusline = "<%{v:lua.require'maze'.statusline()}>"]]
local VERDICTS = '4 4 5 +#1 NO.*3 4 5 +#2 YES'
local ALWAYS_ON_GRID = 'vim.g.maze = { overlay = true }'
local ON_GRID = '\nS┐X%. *\n'
local BESIDE_ONLY = '\nS%.X%. +S─┐ X'
-- One path only, so that the drawing is known.
local ONE_PATH = '4 4 5\nS.X.\n..X.\n..XD\n....\n3 4 5\nS.X.\nX.X.\nX..D\n0 0 0\n'

local function open_one_path(init)
  local nvim = open({ ['a.maze'] = ONE_PATH }, init)
  nvim:sees(VERDICTS)
  return nvim
end

t.test("shows the verdicts of the judge's sample, and explains on hover", function()
  local nvim = open()
  nvim:sees(VERDICTS, '└[─]+D')
  nvim:press('7GK')
  nvim:sees('[Pp]arity')
end)

t.test('underlines a broken row while still in insert mode', function()
  local nvim = open()
  nvim:sees(VERDICTS)
  nvim:press('8GA.')
  nvim:sees('%.%.X%.%. *\n[^\n]*■ [^\n]*5', '%-%- INSERT %-%-')
  local underlined = nvim.lua([[
    return vim.iter(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true }))
      :filter(function(mark) return mark[4].hl_group == 'DiagnosticUnderlineError' end)
      :map(function(mark) return mark[2] + 1 end)
      :totable()
  ]])
  t.equal(underlined, { 8 })
  t.equal(nvim.lua('return vim.diagnostic.config().update_in_insert'), false)
  nvim:press('<BS>')
  nvim:loses('■')
  nvim:sees(VERDICTS, '%-%- INSERT %-%-')
end)

t.test('draws the path on the grid, and steps aside only in the case being edited', function()
  local nvim = open_one_path(ALWAYS_ON_GRID)
  nvim:sees(ON_GRID, '\nX│X%.', '\nX└─D')
  nvim:press('8Gi')
  nvim:sees('\nS%.X%. *\nX%.X%.')
  nvim:press('<Up><Up><Up><Up>')
  nvim:sees(ON_GRID, '%-%- INSERT %-%-')
  nvim:press('<Esc>8G0lrX')
  nvim:sees('#2 NO', '\nXXX%.')
  nvim:loses('┐')
end)

t.test('toggles the path on the grid', function()
  local nvim = open_one_path()
  nvim:sees(BESIDE_ONLY)
  nvim:press(':Maze overlay<CR>')
  nvim:sees(ON_GRID)
  nvim:press(':Maze overlay<CR>')
  nvim:sees(BESIDE_ONLY)
end)

t.test('draws the path after wide characters, and far down a long file', function()
  local filler = ('2 2 2\nSX\nXD\n'):rep(200)
  local nvim =
    open({ ['a.maze'] = filler .. '2 3 3\n/* 🐕 */ S..\nXXD\n0 0 0\n' }, ALWAYS_ON_GRID)
  nvim:sees('#1 NO')
  nvim:press('G')
  nvim:sees('#201 YES', '%*/ S─┐')
end)

t.test('follows a slow scroll down a long file, and back', function()
  local nvim = open({
    ['a.maze'] = ('2 2 2\nS.\nXD\n'):rep(200) .. '0 0 0\n',
    ['maze.toml'] = '[rules]\nduplicate-case = "off"\n',
  })
  nvim:sees('#1 YES')
  for _, case in ipairs({ 7, 13, 19, 25, 31, 37, 31, 25, 19, 13, 7 }) do
    nvim:press(('%dGzt'):format(3 * case - 2))
    nvim:sees(('^[^\n]*#%d YES.*#%d YES[^\n]*\n *S%%. +S─┐'):format(case, case + 6))
  end
end)

t.test('colours each kind of cell, and leaves notes plain', function()
  local nvim = open({ ['a.maze'] = '2 2 2\nS.\nXD Sides\n0 0 0\n' })
  nvim:sees('#1 YES')
  local groups = nvim.lua([[
    return vim.tbl_map(function(at)
      return vim.fn.synIDattr(vim.fn.synID(at[1], at[2], 1), 'name')
    end, { { 1, 1 }, { 2, 1 }, { 2, 2 }, { 3, 1 }, { 3, 2 }, { 3, 4 } })
  ]])
  t.equal(groups, { 'mazeHeader', 'mazeStart', 'mazeFloor', 'mazeWall', 'mazeDoor', '' })
end)

t.test('counts the cases in the status line', function()
  local nvim = open({}, COUNTS)
  nvim:sees('<1 YES · 1 NO>')
  nvim:press('2Gx')
  nvim:sees('<1 YES · 0 NO · 1 INVALID>')
  nvim:press(':new<CR>')
  nvim:sees('<>')
end)

t.test('applies a quick fix', function()
  local nvim = open({ ['a.maze'] = '2 2 2\nS.\n#D\n0 0 0\n' })
  nvim:sees('■')
  nvim:press('3Ggra')
  nvim.choose('X')
  nvim.saves('2 2 2\nS.\nXD\n0 0 0\n')
end)

for name, text in pairs({
  ['CRLF and a byte order mark'] = '\239\187\191' .. t.sample:gsub('\n', '\r\n'),
  ['mixed line ends'] = t.sample:gsub('\n', '\r\n', 3),
}) do
  t.test('corrects ' .. name, function()
    local nvim = open({ ['a.maze'] = text })
    nvim:sees('■')
    nvim:press('gra')
    nvim.choose('LF')
    nvim.saves(t.sample)
    nvim.is_clean()
    nvim:sees(VERDICTS)
  end)
end

for name, text in pairs({
  ['no final newline'] = t.sample:sub(1, -2),
  ['neither terminator nor final newline'] = t.sample:gsub('\n0 0 0\n', ''),
  ['CRLF'] = t.sample:gsub('\n', '\r\n'),
  ['a mark, CRLF and no final newline'] = '\239\187\191' .. t.sample:sub(1, -2):gsub('\n', '\r\n'),
}) do
  t.test('formats a file with ' .. name, function()
    local nvim = open({ ['a.maze'] = text })
    nvim:sees('■', '#2 YES')
    nvim:press(':Maze format<CR>')
    nvim.saves(t.sample)
    nvim.is_clean()
  end)
end

t.test('adds cases to an empty file, and to one without a terminator', function()
  for _, text in ipairs({ '', (t.sample:gsub('0 0 0\n', '')) }) do
    local nvim = open({ ['a.maze'] = text }, COUNTS)
    nvim:sees('<%d YES')
    nvim:press('Ggra')
    nvim.choose('random YES')
    nvim:sees('0 0 0')
    nvim.is_clean()
  end
end)

t.test('formats, and writes the answers', function()
  local nvim = open({ ['a.maze'] = t.sample:gsub('\n', ' \n'):lower() })
  nvim:sees('#2 YES')
  nvim:press(':Maze format<CR>')
  nvim.saves(t.sample)
  nvim:press(':Maze answers<CR>')
  t.until_true('a.ans', function()
    return t.read(nvim.folder .. '/a.ans') == 'NO\nYES\n'
  end)
end)

t.test('completes a grid after a header', function()
  local nvim = open({ ['a.maze'] = '2 3 3\n\n0 0 0\n' })
  nvim:sees('■')
  nvim:press('2Gi<C-x><C-o>')
  nvim:sees('[Gg]rid')
  nvim:press('<C-y>')
  nvim:sees('#1 YES')
  nvim.saves('2 3 3\nS..\n..D\n0 0 0\n')
end)

t.test('completes a feasible T', function()
  local nvim = open()
  nvim:sees(VERDICTS)
  nvim:press('A<C-x><C-o>')
  nvim:sees('\n[^\n]* 7 [^\n]*\n[^\n]* 9 ')
  nvim:press('<C-n><C-y>')
  nvim:sees('4 4 9 +#1 YES')
end)

t.test('adds cases for the mistakes that the audit lists', function()
  local nvim = open()
  nvim:sees('%d+ of %d+')
  nvim:press(':Maze audit<CR>')
  nvim.choose('Add cases')
  nvim:sees('Added %d+ cases')
  nvim:press(':Maze audit<CR>')
  nvim:sees('reject every common solution')
end)

t.test('follows an answers file on disk, with no project root', function()
  local nvim = open({ ['a.ans'] = 'NO\nYES\n' })
  nvim:sees(VERDICTS)
  vim.fn.writefile({ 'NO', 'NO' }, nvim.folder .. '/a.ans')
  nvim:sees('3 4 5[^\n]*\n[^\n]*■')
end)

t.test('keeps the audit lens in sight above line 1, and up to date', function()
  local nvim = open()
  local lens = '^[^\n]-(%d+) of %d+[^\n]*\n4 4 5'
  nvim:sees(lens)
  local caught = nvim:screen():match(lens)
  nvim:press('Gzt')
  nvim:loses(lens)
  nvim:press('gg')
  nvim:sees(lens)
  nvim:press('GO3 3 6<CR>S..<CR>.X.<CR>..D<Esc>')
  t.until_true('a higher count', function()
    return tonumber(nvim:screen():match(lens) or 0) > tonumber(caught)
  end)
end)
