--- Tests the user's solution: saves it, has the server build and run it, and shows the result.
local choice = require('maze.solution.choice')
local client = require('maze.client')
local counter_example = require('maze.solution.counter_example')
local files = require('maze.files')
local message = require('maze.message')
local progress = require('maze.progress')
local server = require('maze.server')
local trust = require('maze.solution.trust')
local window = require('maze.solution.window')

local M = {}

---@class maze.Test
---@field origin integer The buffer in which the user asked for it.
---@field tests? integer The buffer whose cases are tried first.
---@field server vim.lsp.Client
---@field project maze.Project

--- The answer to `maze/stress`.
---@class maze.Result
---@field outcome string
---@field message string
---@field counterExample? string

local AGAIN = ':Maze run tests again'
local CHANGE = ':Maze solution picks another solution'
local ADD = ':Maze add keeps the counter-example'
local CANCEL = ':Maze cancel stops it'

---@type { server: vim.lsp.Client, request: integer, token: string }?
local running = nil

--- Where the last test was asked for, so that it can be repeated from anywhere.
local last_origin = -1

---@return boolean
local function is_running()
  return running ~= nil and not running.server:is_stopped()
end

local function forget_run()
  if running then
    progress.dismiss(running.token)
    running = nil
  end
end

--- The buffer whose cases are tried first: the origin, or else its project's last used one.
---@param origin integer
---@param project_server vim.lsp.Client
---@return integer?
local function tests_for(origin, project_server)
  if client.of(origin) then
    return origin
  end
  local folder = files.project_folder(vim.api.nvim_buf_get_name(origin))
  local latest = nil
  for _, buf in ipairs(client.buffers()) do
    local info = vim.fn.getbufinfo(buf)[1]
    local belongs = client.of(buf) == project_server and files.project_folder(info.name) == folder
    if belongs and (not latest or info.lastused > latest.lastused) then
      latest = info
    end
  end
  return latest and latest.bufnr
end

--- Whether a file is the chosen source, or one that the chosen command names.
---@param path string
---@param project maze.Project
---@param chosen maze.Choice
---@return boolean
local function is_part_of(path, project, chosen)
  local source = chosen.source or (not chosen.commandLine and project.source)
  if source then
    return vim.fn.resolve(path) == vim.fn.resolve(vim.uri_to_fname(source))
  end
  local command = chosen.commandLine or table.concat(project.command or {}, ' ')
  local folder = vim.fs.dirname(vim.uri_to_fname(project.configUri))
  local relative = vim.fs.relpath(folder, path)
  return relative ~= nil and command:find(relative, 1, true) ~= nil
end

--- The server reads the solution from the disk. False if it cannot be saved there.
---@param project maze.Project
---@param chosen maze.Choice
---@return boolean
local function save(project, chosen)
  for _, info in ipairs(vim.fn.getbufinfo({ bufmodified = 1 })) do
    if files.is_file(info.bufnr) and is_part_of(info.name, project, chosen) then
      vim.api.nvim_buf_call(info.bufnr, function()
        vim.cmd('silent! update')
      end)
      if vim.bo[info.bufnr].modified then
        local name = vim.fs.basename(info.name)
        message.warn(('Not run, as %s cannot be saved. :write it to see why.'):format(name))
        return false
      end
    end
  end
  return true
end

--- Remembers the files by their paths, as their buffers may be gone when the result comes.
---@param test maze.Test
---@return fun(result: maze.Result)
local function reporter(test)
  local tests = test.tests and vim.api.nvim_buf_get_name(test.tests)
  local folder = vim.fs.dirname(vim.uri_to_fname(test.project.configUri))
  return function(result)
    if result.counterExample then
      counter_example.set({ text = result.counterExample, tests = tests, folder = folder })
      window.show(result.message, ADD .. ' · ' .. AGAIN)
    else
      window.show(result.message, AGAIN .. ' · ' .. CHANGE)
    end
  end
end

---@param project maze.Project
---@param chosen maze.Choice
---@return string?
local function command_line(project, chosen)
  if chosen.commandLine or chosen.source or not project.command then
    return chosen.commandLine
  end
  local words = vim.tbl_map(function(word)
    if word:find('%s') then
      return ('"%s"'):format(word)
    end
    return word
  end, project.command)
  return table.concat(words, ' ')
end

---@param test maze.Test
---@param chosen maze.Choice
local function start(test, chosen)
  local has_buffers = files.is_file(test.origin) and files.is_file(test.tests or test.origin)
  if is_running() or not has_buffers then
    return
  end
  if not trust.allows(test.project) or not save(test.project, chosen) then
    return
  end
  choice.remember(test.project, chosen)
  counter_example.set(nil)
  local report = reporter(test)
  local trust_saved_command = trust.before_saving(test.project)
  local token = ('maze-run-%d'):format(vim.uv.hrtime())

  ---@param err lsp.ResponseError
  local function fail(err)
    window.show(err.message, CHANGE .. ' · ' .. AGAIN)
    local failed_command = command_line(test.project, chosen)
    -- A prompt must not catch the keys of someone who went on typing.
    if
      failed_command
      and vim.tbl_get(err, 'data', 'couldNotStart')
      and vim.fn.mode(true) == 'n'
    then
      vim.cmd.redraw()
      choice.type(failed_command, function(other)
        start(test, other)
      end)
    end
  end

  local params = {
    tests = test.tests and vim.uri_from_bufnr(test.tests),
    source = chosen.source,
    commandLine = chosen.commandLine,
    consent = test.project.consent,
    workDoneToken = token,
  }
  local request = client.send(test.server, 'maze/stress', params, function(err, result)
    if not running or running.token ~= token then
      return
    end
    forget_run()
    if err then
      fail(err)
      return
    end
    if chosen.commandLine then
      trust_saved_command()
    end
    report(result)
  end)
  if request then
    running = { server = test.server, request = request, token = token }
    window.update('Testing the solution…', CANCEL)
    vim.cmd.redraw()
    message.flash(('Testing the solution. %s.'):format(CANCEL))
  end
end

--- The current buffer if a test can start from it, or else where the last one did.
---@return integer?
local function find_origin()
  for _, buf in ipairs({ vim.api.nvim_get_current_buf(), last_origin }) do
    if files.is_file(buf) then
      if vim.bo[buf].filetype == 'maze' or files.is_source(vim.api.nvim_buf_get_name(buf)) then
        return buf
      end
    end
  end
  return nil
end

--- Learns from the server what the project's maze.toml names.
---@param on_test fun(test: maze.Test)
local function prepare(on_test)
  local origin = find_origin()
  if not origin then
    message.warn('Open a .maze file, or a solution in C, C++, Java, Python or Rust.')
    return
  elseif is_running() then
    message.warn(('The solution is already running. %s.'):format(CANCEL))
    return
  end
  last_origin = origin
  local params = { textDocument = vim.lsp.util.make_text_document_params(origin) }
  local has_server = server.with(origin, function(project_server)
    local handler = client.or_warn(function(project)
      if files.is_file(origin) then
        local tests = tests_for(origin, project_server)
        on_test({ origin = origin, tests = tests, server = project_server, project = project })
      end
    end)
    client.send(project_server, 'maze/solution', params, handler)
  end)
  if not has_server then
    message.warn('maze-lsp is not running here. See :checkhealth maze')
  end
end

---@param test maze.Test
local function ask_and_start(test)
  choice.ask(test.project, function(chosen)
    start(test, chosen)
  end)
end

function M.run()
  prepare(function(test)
    local chosen = choice.plain(test.origin, test.project)
    if chosen then
      start(test, chosen)
    else
      ask_and_start(test)
    end
  end)
end

--- Like `run`, but always asks which solution.
function M.change()
  prepare(ask_and_start)
end

function M.cancel()
  if not running or not is_running() then
    message.info('No solution is running.')
    return
  end
  running.server:cancel_request(running.request)
  forget_run()
  window.update('Cancelled.', AGAIN)
  message.info('Cancelled.')
end

return M
