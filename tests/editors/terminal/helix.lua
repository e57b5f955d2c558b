-- The configuration in editors/helix, in real Helix.
package.path = 'tests/editors/terminal/?.lua;' .. package.path
local t = require('harness')

local function open(text)
  local files = { ['a.maze'] = text }
  for _, name in ipairs({ 'config.toml', 'languages.toml' }) do
    files['config/helix/' .. name] = t.read(t.root .. '/editors/helix/' .. name)
  end
  return t.terminal({ vim.env.HELIX, 'a.maze' }, t.folder(files))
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

t.test('reports a broken row, and mends it', function()
  local helix = open('2 2 2\nS.\n#D\n0 0 0\n')
  helix:sees('#D +[^\n]*#')
  helix:press('3G a')
  helix:sees('Replace')
  helix:press('<CR>')
  helix:sees('XD', '#1 YES')
end)

t.test('is configured as the docs say', function()
  local docs = t.read(t.root .. '/docs/editors.md')
  for _, name in ipairs({ 'config.toml', 'languages.toml' }) do
    assert(docs:find(t.read(t.root .. '/editors/helix/' .. name), 1, true), name)
  end
end)

t.run()
