local open = require('neovim.open')
local t = require('harness')

local SOLUTIONS = t.root .. '/tests/editors/solutions/'
local SLOW = ('[solution]\ncommand = ["%sslow.sh"]\n'):format(SOLUTIONS)
local WITHIN = t.read(SOLUTIONS .. 'within.c')
local KEY = "vim.keymap.set('n', ',t', '<Cmd>Maze run<CR>')"
local UNTRUSTED = 'trusted.*gnore'
local COUNTER_EXAMPLE = ':Maze add keeps'
local OUTDATED = 'not been tested since'

local function result(nvim)
  return nvim.lua("return table.concat(vim.fn.getbufline('maze://result', 1, '$'), '\\n')")
end

local function has_marks(nvim, expected)
  t.until_true(expected and 'a mark' or 'no mark', function()
    return nvim.lua('return #vim.diagnostic.get() > 0') == expected
  end)
end

t.test('asks for the solution, adds its counter-example, then marks it until edited', function()
  local nvim = open()
  t.shell({ 'cc', '-o', 'my solution', SOLUTIONS .. 'within.c' }, nvim.folder)
  nvim:sees('#2 YES')
  nvim:press(':Maze run<CR>')
  nvim:sees('Command that runs your solution')
  nvim:press('"./my solution"<CR>')
  nvim:sees(COUNTER_EXAMPLE)
  nvim:press(':Maze add<CR>')
  nvim:sees('#3 NO')
  assert(t.read(nvim.folder .. '/maze.toml'):find('command = ["./my solution"]', 1, true))

  nvim:press('<Esc>:Maze run<CR>')
  nvim:sees('#3 NO', 'expected NO')
  has_marks(nvim, true)
  assert(nvim.lua('return vim.diagnostic.get(0)[1].message'):find('YES'))
  nvim:press('<Esc>10GA1<Esc>')
  has_marks(nvim, false)
end)

t.test('saves, builds and tests a source by one key, and marks its compile error', function()
  local nvim = open({ ['a.c'] = WITHIN }, KEY, 'a.c')
  nvim:sees('stdio')
  nvim:press('3Gibroken<Esc>,t')
  nvim:sees(':Maze mark goes')
  assert(result(nvim):find('a.c:3', 1, true), result(nvim))
  has_marks(nvim, true)
  t.equal(nvim.lua('return #vim.lsp.get_clients({ bufnr = 0 })'), 0)
  nvim:press('G<C-w>jm')
  t.until_true('the cursor on the marked line', function()
    return nvim.lua("return vim.fn.bufname() .. ':' .. vim.fn.line('.')") == 'a.c:3'
  end)

  nvim:press('u')
  nvim:sees(OUTDATED)
  has_marks(nvim, false)
  nvim:press(',t')
  nvim:sees(COUNTER_EXAMPLE)
  nvim:loses(OUTDATED)
  assert(result(nvim):find('^a%.c[^\n]*expected NO.*\n  0 0 0\n'), result(nvim))
  nvim:press('ggO// Why?<Esc>')
  nvim:sees('// Why%?', OUTDATED, 'expected NO', COUNTER_EXAMPLE)
  t.equal(t.read(nvim.folder .. '/maze.toml'), nil)

  nvim:press('<C-w>ja')
  nvim:sees('Added 1 case')
  t.equal(nvim.lua("return vim.fn.getbufinfo('a.maze')[1].changed"), 1)
end)

t.test('saves an included header, writes a new tests.maze, and adds to it only once', function()
  local files = { ['src/b.c'] = '#include "all.h"\n', ['src/all.h'] = 'broken\n' .. WITHIN }
  local nvim = open(files, KEY, 'src/all.h')
  nvim:sees('broken')
  nvim:press('dd:hide edit src/b.c<CR>,t')
  nvim:sees(COUNTER_EXAMPLE)
  t.equal(t.read(nvim.folder .. '/src/all.h'), WITHIN)
  nvim:press(':Maze add<CR>')
  t.until_true('tests.maze to hold the case', function()
    return (t.read(nvim.folder .. '/src/tests.maze') or ''):find('S') ~= nil
  end)
  nvim:press(':Maze add<CR>')
  nvim:sees('already')
  t.equal(nvim.lua("return vim.fn.getbufinfo('tests.maze')[1].changed"), 0)

  t.write(nvim.folder .. '/src/all.h', '')
  nvim:sees(OUTDATED)
end)

t.test(
  'tests the only likely source from a .maze file, and adds to that after it has gone',
  function()
    local nvim = open({ ['a.c'] = WITHIN, ['1011.c'] = '', ['other.maze'] = t.sample })
    nvim:sees('#2 YES')
    nvim:press(':Maze run<CR>')
    nvim:sees(COUNTER_EXAMPLE)
    nvim:press(':edit a.c<CR>:bwipeout a.maze<CR>:Maze add<CR>')
    nvim:sees('Added 1 case', '#3 NO', 'stdio', 'a%.maze %[%+%]')
  end
)

t.test('asks once which of several sources is the solution', function()
  local nvim = open({ ['a.c'] = WITHIN, ['b.c'] = 'broken\n' .. WITHIN })
  nvim:sees('#2 YES')
  nvim:press(':Maze run<CR>')
  nvim.choose('b%.c')
  nvim:sees('b%.c:1')
  nvim:press('<C-w>o')
  nvim:loses('b%.c:1')
  nvim:press(':Maze run<CR>')
  nvim:sees('b%.c:1')
end)

t.test("runs a project's command only once trusted, with progress, until cancelled", function()
  local nvim = open({ ['maze.toml'] = SLOW })
  nvim:sees('#2 YES')
  nvim:press(':Maze run<CR>')
  nvim:sees(UNTRUSTED)
  nvim:press('i')
  nvim:sees('Not run')
  t.equal(t.read(nvim.folder .. '/runs'), nil)

  nvim:press('<Esc>:split maze.toml<CR>:trust<CR><Esc>:quit<CR>:Maze run<CR>')
  t.until_true('the solution to start', function()
    return t.read(nvim.folder .. '/runs') ~= nil
  end)
  nvim:sees(' · %d+%% · ')
  nvim:press(':Maze cancel<CR>')
  nvim:sees('Cancelled')

  vim.fn.writefile({ '# changed' }, nvim.folder .. '/maze.toml', 'a')
  nvim:press(':Maze run<CR>')
  nvim:sees(UNTRUSTED)
end)

t.test('runs no untrusted recipe, from a source or by a typed path', function()
  local config = '[languages.c]\nbuild = ["touch", "built"]\nrun = ["true"]\n'
  local nvim = open({ ['maze.toml'] = config, ['a.c'] = WITHIN }, '', 'a.c')
  nvim:sees('stdio')
  nvim:press(':Maze run<CR>')
  nvim:sees(UNTRUSTED)
  nvim:press('i')
  nvim:sees('Not run')

  nvim:press(':Maze solution<CR>')
  nvim.choose('Type a command')
  nvim:sees('Command that runs your solution')
  nvim:press('a.c<CR>')
  nvim:sees(UNTRUSTED)
  nvim:press('i')
  nvim:sees('Not run')
  t.equal(t.read(nvim.folder .. '/maze.toml'), config)
  t.equal(nvim.lua('return vim.diagnostic.get()'), {})
  t.equal(t.read(nvim.folder .. '/state/nvim/trust'), nil)
end)

t.test('says why a solution cannot be started, saves nothing, and takes another', function()
  local nvim = open({ ['src/a.c'] = WITHIN })
  nvim:sees('#2 YES')
  nvim:press(':Maze run<CR>')
  nvim:sees('Command that runs your solution')
  nvim:press('./absent<CR>')
  nvim:sees('[Cc]annot [^\n]*absent', 'source: %./absent')
  t.equal(t.read(nvim.folder .. '/maze.toml'), nil)
  nvim:press('<C-u>src/a.c<CR>')
  nvim:sees(COUNTER_EXAMPLE)
  assert(t.read(nvim.folder .. '/maze.toml'):find('source = "src/a.c"', 1, true))
end)
