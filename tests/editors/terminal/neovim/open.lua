local t = require('harness')

local RUN_AND_ANSWER = [[
  local code, answer = ...
  vim.fn.writefile({ vim.json.encode({ pcall(loadstring(code)) }) }, answer .. '.part')
  os.rename(answer .. '.part', answer)
]]

-- Opens a.maze, the judge's sample unless `files` says otherwise, with the plugin on the runtime
-- path. `init` is the user's init.lua, and `first` another file to open instead.
return function(files, init, first)
  local folder = t.folder(vim.tbl_extend('keep', files or {}, {
    ['a.maze'] = t.sample,
    ['init.lua'] = ('vim.opt.rtp:append(%q)\n%s'):format(t.root .. '/editors/nvim', init or ''),
  }))
  local socket = vim.fn.tempname()
  local command =
    { vim.v.progpath, '--clean', '-n', '-u', 'init.lua', '--listen', socket, first or 'a.maze' }
  local nvim = t.terminal(command, folder)

  -- The result comes by a file, as a request to a Neovim that waits at a prompt would hang.
  function nvim.lua(code)
    local channel = vim.fn.sockconnect('pipe', socket, { rpc = true })
    local answer = vim.fn.tempname()
    vim.rpcnotify(channel, 'nvim_exec_lua', RUN_AND_ANSWER, { code, answer })
    t.until_true('Neovim to run ' .. code, function()
      return t.read(answer) ~= nil
    end)
    vim.fn.chanclose(channel)
    local has_run, result = unpack(vim.json.decode(t.read(answer)))
    assert(has_run, result)
    return result
  end

  -- Answers the numbered menu on the screen with the entry that matches `pattern`.
  function nvim.choose(pattern)
    local entry = '\n(%d+): [^\n]*' .. pattern
    nvim:sees(entry, 'Type number')
    nvim:press(nvim:screen():match(entry) .. '<CR>')
  end

  function nvim.saves(expected)
    t.until_true('a.maze to be ' .. vim.inspect(expected), function()
      nvim.lua('vim.cmd("silent write")')
      return t.read(folder .. '/a.maze') == expected
    end)
  end

  -- A new mistake that comes alone shows that the server's text is the buffer's.
  function nvim.is_clean()
    nvim:press('ggA <Esc>')
    t.until_true('one diagnostic', function()
      local codes = 'return vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(0))'
      return vim.deep_equal(nvim.lua(codes), { 'trailing-space' })
    end)
    nvim:press('x')
  end

  return nvim
end
