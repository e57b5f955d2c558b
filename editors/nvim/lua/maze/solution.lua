--- Runs the user's solution, with their consent.
local client = require('maze.client')
local message = require('maze.message')
local progress = require('maze.progress')

local M = {}

---@class maze.Solution
---@field command? string[]
---@field configUri string

---@class maze.Run
---@field outcome 'wrong-cases'|'counter-example'|'passed'
---@field message string
---@field counterExample? string

---@type { server: vim.lsp.Client, request: integer, token: string }?
local running = nil

local function forget_run()
  if running then
    progress.dismiss(running.token)
    running = nil
  end
end

--- A question must not catch the keys of someone who went on typing during the run.
---@param action fun()
local function in_normal_mode(action)
  if vim.fn.mode(true) == 'n' then
    action()
  else
    local callback = vim.schedule_wrap(action)
    vim.api.nvim_create_autocmd(
      'ModeChanged',
      { pattern = '*:n', once = true, callback = callback }
    )
  end
end

---@param buf integer
---@param run maze.Run
local function offer_counter_example(buf, run)
  local question = ('%s\n\n%s\n'):format(run.message, vim.trim(run.counterExample))
  vim.cmd.redraw()
  local choice = vim.fn.confirm(question, '&Add to this file\n&Not now', 2)
  vim.cmd.redraw()
  if choice == 1 then
    client.execute(buf, 'maze-lsp.addCases', run.counterExample)
  end
end

---@param buf integer
---@param run maze.Run
local function report(buf, run)
  if run.counterExample then
    in_normal_mode(function()
      offer_counter_example(buf, run)
    end)
  elseif run.outcome == 'passed' then
    message.info(run.message)
  else
    message.warn(run.message)
  end
end

---@param buf integer
---@param command string[]
local function start(buf, command)
  local server = client.of(buf)
  local token = ('maze-run-%d'):format(vim.uv.hrtime())
  local params = { command = command, workDoneToken = token }
  local request
  request = client.request(buf, 'maze/runSolution', params, function(err, run)
    if not running or running.request ~= request then
      return
    end
    forget_run()
    if err then
      message.warn(err.message)
    else
      report(buf, run)
    end
  end)
  if server and request then
    running = { server = server, request = request, token = token }
    message.flash('Running the solution. :Maze cancel stops it.')
  end
end

--- Trusts the file as it now is. Neovim 0.11 can do so only for a buffer.
---@param path string
local function trust(path)
  local config = vim.fn.bufadd(path)
  vim.fn.bufload(config)
  vim.cmd.checktime(tostring(config))
  vim.secure.trust({ action = 'allow', bufnr = config })
end

---@param buf integer
local function ask_for_command(buf)
  local prompt = 'Command that runs your solution (saved in maze.toml): '
  vim.ui.input({ prompt = prompt, completion = 'file' }, function(line)
    if not line or vim.trim(line) == '' then
      return
    end
    ---@param saved maze.Solution
    client.ask(buf, 'maze/saveSolution', { commandLine = line }, function(saved)
      -- The file holds one command, and the user has just typed it.
      trust(vim.uri_to_fname(saved.configUri))
      vim.cmd.redraw()
      start(buf, saved.command)
    end)
  end)
end

---@return boolean
local function is_running()
  return running ~= nil and not running.server:is_stopped()
end

---@param buf integer
function M.run(buf)
  if is_running() then
    message.warn('The solution is already running. :Maze cancel stops it.')
    return
  end
  ---@param solution maze.Solution
  client.ask(buf, 'maze/solution', {}, function(solution)
    if not solution.command then
      ask_for_command(buf)
      return
    end
    local is_trusted = vim.secure.read(vim.uri_to_fname(solution.configUri)) ~= nil
    vim.cmd.redraw()
    if is_trusted then
      start(buf, solution.command)
    else
      message.warn('Not run. Open maze.toml, :trust it, then :Maze run again.')
    end
  end)
end

function M.cancel()
  if not running or not is_running() then
    message.info('No solution is running.')
    return
  end
  running.server:cancel_request(running.request)
  forget_run()
  message.info('Cancelled.')
end

return M
