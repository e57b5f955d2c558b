-- Runs an editor in this Neovim's terminal, 80 columns wide, so that a test presses keys and reads
-- the screen.
local M = {}

local TIMEOUT_MS = tonumber(vim.env.MAZE_TEST_TIMEOUT_MS) or 60000

M.root = vim.fn.getcwd()

local tests = {}
local cleanups = {}

function M.test(name, body)
  table.insert(tests, { name = name, body = body })
end

function M.read(path)
  local file = io.open(path, 'rb')
  if not file then
    return nil
  end
  local text = file:read('*a')
  file:close()
  return text
end

function M.write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  local file = assert(io.open(path, 'wb'))
  file:write(text)
  file:close()
end

function M.equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function M.until_true(what, condition)
  -- vim.wait never times out on a condition that makes requests.
  local deadline = vim.uv.hrtime() + TIMEOUT_MS * 1e6
  while not condition() do
    if vim.uv.hrtime() > deadline then
      error('timed out waiting for ' .. what, 2)
    end
    vim.wait(20)
  end
end

function M.shell(command, cwd)
  local result = vim.system(command, { cwd = cwd }):wait()
  assert(result.code == 0, result.stderr)
end

-- A new folder, with a space in its name, that holds `files`.
function M.folder(files)
  local folder = vim.fn.tempname() .. '/my tests'
  vim.fn.mkdir(folder, 'p')
  for name, text in pairs(files) do
    M.write(folder .. '/' .. name, text)
  end
  return folder
end

M.sample = M.read(M.root .. '/tests/editors/sample.maze')

local Terminal = {}
Terminal.__index = Terminal

function Terminal:screen()
  return table.concat(vim.api.nvim_buf_get_lines(self.buf, 0, -1, false), '\n')
end

-- Escape is in kitty's encoding, which cannot be mistaken for Alt with the next key.
local KEYS = { CR = '\r', Esc = '\27[27u', BS = '\127', Up = '\27[A' }

function Terminal:press(keys)
  local bytes = keys:gsub('<(%u[%a-]+)>', function(name)
    return KEYS[name] or vim.keycode('<' .. name .. '>')
  end)
  vim.fn.chansend(self.job, bytes)
end

-- Waits until each Lua pattern is on the screen.
function Terminal:sees(...)
  for _, pattern in ipairs({ ... }) do
    M.until_true(pattern, function()
      return self:screen():find(pattern) ~= nil
    end)
  end
end

-- Waits until a file of the editor's folder holds `text`.
function Terminal:has_file(name, text)
  M.until_true(('%s to be %q'):format(name, text), function()
    return M.read(self.folder .. '/' .. name) == text
  end)
end

function Terminal:loses(pattern)
  M.until_true('the end of ' .. pattern, function()
    return self:screen():find(pattern) == nil
  end)
end

local newest

-- Starts `command` in `folder`, whose config, data and state subfolders stand in for the user's.
function M.terminal(command, folder)
  local env = { NVIM = '', VIMRUNTIME = '', COLORTERM = 'truecolor' }
  for _, kind in ipairs({ 'config', 'data', 'state', 'cache' }) do
    env[('XDG_%s_HOME'):format(kind:upper())] = folder .. '/' .. kind
  end
  vim.cmd.enew()
  local job = vim.fn.jobstart(command, { term = true, cwd = folder, env = env })
  newest = setmetatable({ job = job, buf = vim.fn.bufnr(), folder = folder }, Terminal)
  table.insert(cleanups, function()
    vim.fn.jobstop(job)
    vim.fn.jobwait({ job }, TIMEOUT_MS)
  end)
  return newest
end

local function is_wanted(name)
  return #arg == 0
    or vim.iter(ipairs(arg)):any(function(_, words)
      return name:find(words, 1, true) ~= nil
    end)
end

-- Runs the tests, or those whose name holds one of the script's arguments, and exits.
function M.run()
  local passed = 0
  local failed = 0
  for _, test in ipairs(tests) do
    if is_wanted(test.name) then
      local ok, failure = xpcall(test.body, debug.traceback)
      io.write(ok and 'ok     ' or 'FAILED ', test.name, '\n')
      if ok then
        passed = passed + 1
      else
        failed = failed + 1
        io.write(failure, '\n', newest and newest:screen():gsub('\n[~ \n]*\n', '\n') or '', '\n')
      end
      io.flush()
      while #cleanups > 0 do
        table.remove(cleanups)()
      end
    end
  end
  io.write(('%d passed, %d failed\n'):format(passed, failed))
  vim.cmd.cquit({ count = (failed > 0 or passed == 0) and 1 or 0 })
end

return M
