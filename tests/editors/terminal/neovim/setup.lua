local open = require('neovim.open')
local t = require('harness')

t.test('applies new options without a restart', function()
  local nvim = open()
  nvim:sees('#2 YES', '└[─]+D')
  nvim:press(':lua vim.g.maze = { overlay = false, hints = { path = false } }<CR>')
  nvim:loses('└')
  nvim:sees('#2 YES')
  t.equal(nvim.lua('return vim.lsp.get_clients()[1].id'), 1)
end)

t.test('names a bad option, and works with its default', function()
  local nvim = open({}, "vim.g.maze = { budget_ms = 'long', hints = { paths = true } }")
  nvim:sees('budget_ms must be a whole number', 'hints%.paths is not an option')
  nvim:press('<CR>')
  nvim:sees('#2 YES')
end)

t.test('says once that the binary is missing, and recovers on restart', function()
  local nvim = open({ ['b.maze'] = t.sample }, "vim.g.maze = { cmd = { 'no-such-maze-lsp' } }")
  nvim:sees('Cannot run no%-such%-maze%-lsp')
  nvim:press(':edit b.maze<CR>:checkhealth maze<CR>')
  nvim:sees('ERROR Cannot find the program', 'cargo install')
  local _, warnings = nvim.lua("return vim.fn.execute('messages')"):gsub('Cannot run', '')
  t.equal(warnings, 1)
  nvim:press(':quit<CR>:unlet g:maze<CR>:Maze restart<CR>')
  nvim:sees('#2 YES')
end)

t.test('restarts with a binary whose path has spaces', function()
  local binary = t.folder({}) .. '/maze lsp'
  assert(vim.uv.fs_symlink(vim.fn.exepath('maze-lsp'), binary))
  local nvim = open()
  nvim:sees('#2 YES')
  nvim.lua(('vim.g.maze = { cmd = { %q } }'):format(binary))
  nvim:press(':Maze restart<CR>6G$r4')
  nvim:sees('#2 NO')
  nvim:press('r5')
  nvim:sees('#2 YES', '└[─]+D')
  t.equal(nvim.lua('return vim.lsp.get_clients({ bufnr = 0 })[1].config.cmd'), { binary })
end)

t.test('attaches to a new buffer once it has a name, and follows a rename', function()
  local nvim = open()
  nvim:sees('#2 YES')
  nvim:press(':enew<CR>:setfiletype maze<CR>')
  nvim:sees('once this buffer has a name')
  nvim:press('i2 2 2<CR>S.<CR>.D<CR>0 0 0<Esc>:file new.maze<CR>')
  nvim:sees('#1 YES')
  nvim:press(':saveas other.maze<CR>gg$r3')
  nvim:sees('#1 NO')
  nvim:press('r2:write<CR>:edit<CR>')
  nvim:sees('#1 YES', 'S─┐')
end)

t.test('passes its health check, and has help', function()
  local nvim = open()
  nvim:sees('#2 YES')
  nvim:press(':checkhealth maze<CR>')
  nvim:sees('OK The options are valid', 'OK maze%-lsp %d', 'OK A server is running')
  nvim:press(':help maze-options<CR>')
  nvim:sees('budget_ms = 2000')
end)

t.test('has help tags that match its help', function()
  local doc = t.root .. '/editors/nvim/doc/'
  local copy = t.folder({ ['maze.txt'] = t.read(doc .. 'maze.txt') })
  vim.cmd.helptags(vim.fn.fnameescape(copy))
  t.equal(t.read(doc .. 'tags'), t.read(copy .. '/tags'))
end)

t.test("shows the server's log, at the level of MAZE_LOG", function()
  local nvim = open()
  nvim:sees('#2 YES')
  nvim:press(':Maze log<CR>')
  nvim:sees('INFO')
  nvim:press(":quit<CR>:let $MAZE_LOG = 'debug' | Maze restart<CR>6G$r7")
  nvim:sees('3 4 7 +#2 [YN]')
  nvim:press(':Maze log<CR>')
  t.until_true('a line of level debug', function()
    return nvim.lua("return vim.fn.search(' DEBUG ', 'nw')") > 0
  end)
end)

t.test('shows in the log why the server stops', function()
  local nvim = open({}, "vim.g.maze = { cmd = { 'maze-lsp', '--no-such-flag' } }")
  nvim:sees('exit code 2')
  nvim:press('<CR>:Maze log<CR>')
  nvim:sees('no%-such%-flag')
end)

-- The code block of docs/editors.md that holds `words`.
local function recipe(words)
  for block in t.read(t.root .. '/docs/editors.md'):gmatch('```%a+\n(.-)```') do
    if block:find(words, 1, true) then
      return block
    end
  end
  error('no recipe holds ' .. words)
end

-- Pastes a recipe into a shell in the clone, and then opens a .maze file as that user.
local function open_after(lines, clone)
  local folder = t.folder({ ['a.maze'] = t.sample })
  local script = ('(cd "$1" && set -e\n%s) && exec "$2" -n a.maze'):format(lines)
  return t.terminal({ 'sh', '-c', script, 'sh', clone, vim.v.progpath }, folder)
end

t.test('installs as a built-in package, by the lines in the docs', function()
  local nvim = open_after(recipe('site/pack'), t.root)
  nvim:sees('#2 YES')
  nvim:press(':help maze-options<CR>')
  nvim:sees('budget_ms = 2000')
end)

t.test('loads from the clone, by the line in the docs', function()
  local command = recipe('rtp+='):gsub('^nvim', '"$0" -n')
  t.terminal({ 'sh', '-c', 'cd "$1" && ' .. command, vim.v.progpath, t.root }, t.folder({}))
    :sees('#1 [YN]')
end)

-- Neovim 0.11 has no vim.pack.
if vim.fn.has('nvim-0.12') == 1 then
  t.test('installs with vim.pack, by the lines in the docs', function()
    local clone = t.folder({ ['editors/.keep'] = '' })
    local author = { '-c', 'user.name=test', '-c', 'user.email=test@example.com' }
    t.shell({ 'cp', '-R', t.root .. '/editors/nvim', 'editors' }, clone)
    for _, words in ipairs({ { 'init' }, { 'add', '.' }, { 'commit', '--no-gpg-sign', '-mPlugin' } }) do
      t.shell(vim.iter({ 'git', author, words }):flatten():totable(), clone)
    end
    local nvim = open_after(recipe('vim.pack.add'), clone)
    nvim:sees('Proceed')
    nvim:press('y')
    nvim:sees('#2 YES')
  end)
end
