--- Tests the user's solution: saves it, has the server build and run it, and shows the result.
local choice = require('maze.solution.choice')
local client = require('maze.client')
local files = require('maze.files')
local message = require('maze.message')
local progress = require('maze.progress')
local result = require('maze.solution.result')
local server = require('maze.server')
local trust = require('maze.solution.trust')
local unsaved = require('maze.unsaved')
local window = require('maze.solution.window')

local M = {}

---@class maze.Test
---@field origin integer The buffer in which the user asked for it.
---@field server vim.lsp.Client
---@field solution maze.Solution

---@type { server: vim.lsp.Client, request: integer, token: string, label: string }?
local running = nil

--- Where the last test was asked for, so that it can be repeated from anywhere.
local last_origin = -1

--- The URIs of the tested sources, newest first.
---@type string[]
local tested = {}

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

--- Asks the server which solution goes with a buffer. From any other file it uses the last test's.
---@param origin integer
---@param on_test fun(test: maze.Test)
local function prepare(origin, on_test)
  local function use_last_origin()
    if origin ~= last_origin and files.is_file(last_origin) then
      prepare(last_origin, on_test)
    else
      message.warn('Open your solution or a file of cases first.')
    end
  end
  if is_running() then
    message.warn('A solution is being tested. :Maze cancel stops it.')
    return
  elseif not files.is_file(origin) then
    use_last_origin()
    return
  end
  local params =
    { textDocument = vim.lsp.util.make_text_document_params(origin), testedBefore = tested }
  local has_server = server.with(origin, function(origin_server)
    local handler = client.or_warn(function(solution)
      if files.is_file(origin) and (solution.isSource or vim.bo[origin].filetype == 'maze') then
        last_origin = origin
        on_test({ origin = origin, server = origin_server, solution = solution })
      else
        use_last_origin()
      end
    end)
    client.send(origin_server, 'maze/solution', params, handler)
  end)
  if not has_server then
    message.warn('maze-lsp is not running here. See :checkhealth maze')
  end
end

---@param label string
---@param reason string
local function show_not_tested(label, reason)
  local text = ('%s was not tested.\n%s'):format(label, reason)
  result.show_none({
    text = text,
    highlight = 'DiagnosticError',
    next_steps = { 'solution', 'run' },
  })
  window.open()
end

---@type fun(test: maze.Test, chosen: maze.Choice)
local start

--- The server reads from the disk, and names the unsaved files that it needs.
---@param test maze.Test
---@param chosen maze.Choice
---@param err lsp.ResponseError
local function handle_refusal(test, chosen, err)
  local needed = vim.tbl_get(err, 'data', 'unsaved')
  if needed then
    local name = unsaved.save(needed)
    if name then
      show_not_tested(chosen.label, ('%s cannot be saved. :write it to see why.'):format(name))
    else
      prepare(test.origin, function(saved)
        start(saved, chosen)
      end)
    end
    return
  end
  show_not_tested(chosen.label, err.message)
  local is_bad_command = not chosen.source and vim.tbl_get(err, 'data', 'couldNotStart')
  -- A prompt must not catch the keys of someone who went on typing.
  if is_bad_command and vim.fn.mode(true) == 'n' then
    vim.cmd.redraw()
    choice.type(chosen.label, function(other)
      start(test, other)
    end)
  end
end

start = function(test, chosen)
  if is_running() or not files.is_file(test.origin) then
    return
  end
  if not trust.allows(test.solution) then
    result.show_none({ text = chosen.label .. ' was not tested.', next_steps = { 'run' } })
    return
  end
  if chosen.source and chosen.source ~= tested[1] then
    table.insert(tested, 1, chosen.source)
  end
  local trust_saved_solution = trust.before_saving(test.solution)
  local token = ('maze-run-%d'):format(vim.uv.hrtime())
  local params = {
    origin = vim.uri_from_bufnr(test.origin),
    source = chosen.source,
    saveSource = chosen.saveSource,
    commandLine = chosen.commandLine,
    consent = test.solution.consent,
    unsaved = unsaved.uris(),
    workDoneToken = token,
  }
  local request = client.send(test.server, 'maze/stress', params, function(err, answer)
    if not running or running.token ~= token then
      return
    end
    forget_run()
    if err then
      handle_refusal(test, chosen, err)
      return
    end
    if chosen.commandLine or chosen.saveSource then
      trust_saved_solution()
    end
    result.show(answer, chosen.label, test.server)
  end)
  if request then
    running = { server = test.server, request = request, token = token, label = chosen.label }
    result.show_none(
      { text = ('Testing %s…'):format(chosen.label), next_steps = { 'cancel' } },
      test.server
    )
    vim.cmd.redraw()
    message.flash(('Testing %s. :Maze cancel stops it.'):format(chosen.label))
  end
end

---@param test maze.Test
---@param save_source boolean
local function ask_and_start(test, save_source)
  choice.ask(test.solution, save_source, function(chosen)
    start(test, chosen)
  end)
end

function M.run()
  prepare(vim.api.nvim_get_current_buf(), function(test)
    if test.solution.choice then
      start(test, test.solution.choice)
    else
      ask_and_start(test, false)
    end
  end)
end

--- Like `run`, but always asks which solution, and saves the answer in maze.toml.
function M.change()
  prepare(vim.api.nvim_get_current_buf(), function(test)
    ask_and_start(test, true)
  end)
end

function M.cancel()
  if not running or not is_running() then
    message.info('No solution is being tested.')
    return
  end
  running.server:cancel_request(running.request)
  local text = ('The test of %s was cancelled.'):format(running.label)
  forget_run()
  result.show_none({ text = text, next_steps = { 'run' } })
  message.info('Cancelled.')
end

return M
