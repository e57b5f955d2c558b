local t = require('harness')

-- Opens a.maze, the judge's sample unless `files` says otherwise, with the plugin on the runtime
-- path. `init` is the user's init.lua.
return function(files, init)
  local folder = t.folder(vim.tbl_extend('keep', files or {}, {
    ['a.maze'] = t.sample,
    ['init.lua'] = ('vim.opt.rtp:append(%q)\n%s'):format(t.root .. '/editors/nvim', init or ''),
  }))
  local socket = vim.fn.tempname()
  local command =
    { vim.v.progpath, '--clean', '-n', '-u', 'init.lua', '--listen', socket, 'a.maze' }
  local nvim = t.terminal(command, folder)

  function nvim.lua(code)
    local channel = vim.fn.sockconnect('pipe', socket, { rpc = true })
    -- A request to a Neovim that waits at a prompt would never be answered.
    t.until_true('the end of a prompt', function()
      return not vim.rpcrequest(channel, 'nvim_get_mode').blocking
    end)
    local result = vim.rpcrequest(channel, 'nvim_exec_lua', code, {})
    vim.fn.chanclose(channel)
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
