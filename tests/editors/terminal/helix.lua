-- The configuration in editors/helix, in real Helix.
package.path = 'tests/editors/terminal/?.lua;' .. package.path
local colours = require('colours')
local t = require('harness')

local FILES = { 'config.toml', 'languages.toml', 'themes/maze-dark.toml', 'themes/maze-light.toml' }

-- Opens a.maze, which holds `text`, or else the file `first` of `others`.
local function open(text, others, first)
  local files = vim.tbl_extend('error', { ['a.maze'] = text }, others or {})
  for _, name in ipairs(FILES) do
    local path = 'config/helix/' .. name
    files[path] = files[path] or t.read(t.root .. '/editors/helix/' .. name)
  end
  local helix = t.terminal({ vim.env.HELIX, first or 'a.maze' }, t.folder(files))

  -- Picks the action that matches `pattern` from the menu, whose first entry matches `top`.
  function helix.pick(pattern, top)
    helix:sees(pattern, top)
    local screen = helix:screen()
    local _, steps = screen:sub(screen:find(top), screen:find(pattern)):gsub('\n', '')
    helix:press(('<C-n>'):rep(steps) .. '<CR>')
  end

  return helix
end

t.test('shows the verdicts and the path, and explains on hover', function()
  local helix = open(t.sample)
  helix:sees('4 4 5 +#1 NO', '3 4 5 +#2 YES', '└[─]+D')
  helix:press('7G k')
  helix:sees('[Pp]arity')
end)

t.test('lists the cases as symbols', function()
  local helix = open(t.sample)
  helix:sees('#2 YES')
  helix:press(' s')
  helix:sees('2/2')
end)

t.test('reports a broken row, and fixes it', function()
  local helix = open('2 2 2\nS.\n#D\n0 0 0\n')
  helix:sees('#D +[^\n]*#')
  helix:press('3G a')
  helix:sees('Replace')
  helix:press('<CR>')
  helix:sees('XD', '#1 YES')
end)

t.test("keeps a closed file's diagnostics fresh", function()
  local helix = open(t.sample, { ['maze.toml'] = '', ['closed.maze'] = t.sample })
  helix:sees('#2 YES')
  helix:press(':set statusline.right ["workspace-diagnostics"]<CR>')
  t.write(helix.folder .. '/closed.maze', '2 2 2\nS.\n#D\n0 0 0\n')
  helix:sees('W +● 1')
  helix:press(' D')
  helix:sees('closed%.maze')
  helix:press('<Esc>')
  helix:loses('closed%.maze')
  t.write(helix.folder .. '/closed.maze', t.sample)
  helix:loses('W +● 1')
end)

t.test('writes the answers of an added case when it is saved', function()
  local helix = open(t.sample, { ['a.ans'] = 'NO\nYES\n' })
  helix:sees('#2 YES')
  helix:press('10G a')
  helix.pick('random YES', 'Add ')
  helix:sees('#3 YES')
  t.equal(t.read(helix.folder .. '/a.ans'), 'NO\nYES\n')
  helix:press(':write-quit<CR>')
  helix:has_file('a.ans', 'NO\nYES\nYES\n')
end)

t.test('draws a NO beside its rows', function()
  local helix = open('1 5 2\nS...D\n0 0 0\n')
  helix:sees('#1 NO', 'S%.%.%.D +S → → → D')
end)

for _, theme in ipairs({ 'maze-dark', 'maze-light' }) do
  t.test('tells the verdicts apart at 4.5:1 in ' .. theme, function()
    local config = t.read(t.root .. '/editors/helix/config.toml')
    local chosen = { ['config/helix/config.toml'] = ('theme = %q\n%s'):format(theme, config) }
    colours.tells_verdicts_apart(open(colours.ALL_VERDICTS, chosen))
  end)
end

t.test('shows the whole of a long message on the line of the cursor', function()
  open('1 5 4\nS...D\n0 0 0\n'):sees('Expected N', 'maze%.toml%.')
end)

t.test('serves a .in file in a project that asks for it', function()
  local languages = t.read(t.root .. '/docs/editors.md'):match('```toml\n(%[%[language%]%]\n.-)```')
  local helix = open('', {
    ['maze.toml'] = '[tests]\nfiles = ["data/*.in"]\n',
    ['.helix/languages.toml'] = languages,
    ['data/1.in'] = t.sample,
  }, 'data/1.in')
  helix:sees('#2 YES')
end)

t.test('is configured as the docs say', function()
  local docs = t.read(t.root .. '/docs/editors.md')
  for _, name in ipairs({ 'config.toml', 'languages.toml' }) do
    assert(docs:find(t.read(t.root .. '/editors/helix/' .. name), 1, true), name)
  end
end)

t.run()
