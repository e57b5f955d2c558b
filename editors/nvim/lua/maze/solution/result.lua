--- The last test's result, which is marked as outdated when a tested file changes.
local message = require('maze.message')
local unsaved = require('maze.unsaved')
local window = require('maze.solution.window')

local M = {}

--- The answer to `maze/stress`.
---@class maze.Result
---@field outcome string
---@field cautions string[]
---@field message string
---@field counterExample? string
---@field addTo string[]
---@field marks lsp.Location[]
---@field dependsOn string[]
---@field isOutdated boolean

---@type { result: maze.Result, label: string, server: vim.lsp.Client }?
local last = nil

---@type integer?
local testing_server_id = nil

---@return maze.Result?
function M.last()
  return last and last.result
end

--- Shows why there is no result: a test is running on `server`, or it ended without one.
---@param content maze.WindowContent
---@param server? vim.lsp.Client
function M.show_none(content, server)
  last = nil
  testing_server_id = server and server.id
  window.update(content)
end

---@param result maze.Result
---@return string[] subcommands
local function next_steps(result)
  local steps = { result.counterExample and 'add' or 'solution', 'run' }
  if #result.marks > 0 and not result.isOutdated then
    table.insert(steps, 1, 'mark')
  end
  return steps
end

--- An old failure stays in the window, because the user is fixing it. An old pass is removed.
---@param server_id integer
function M.show_outdated(server_id)
  if not last or last.server.id ~= server_id then
    return
  end
  local result = last.result
  result.isOutdated = true
  local text = ('%s has not been tested since the last change.'):format(last.label)
  if result.outcome ~= 'passed' then
    text = text .. '\nBefore the change: ' .. result.message
  end
  window.update({ text = text, highlight = 'Title', next_steps = next_steps(result) })
end

--- A new server neither finishes the old one's test nor watches its files.
---@param server_id integer
function M.server_stopped(server_id)
  M.show_outdated(server_id)
  if testing_server_id == server_id then
    M.show_none({ text = 'maze-lsp stopped during the test.', next_steps = { 'run' } })
  end
end

--- The server sees changes on the disk, but not those in a source's buffer.
local function report_edits()
  if not last or last.result.isOutdated or #unsaved.among(last.result.dependsOn) == 0 then
    return
  end
  M.show_outdated(last.server.id)
  ---@diagnostic disable-next-line: param-type-mismatch -- Neovim lists no custom methods.
  last.server:notify('maze/solutionEdited', vim.empty_dict())
end

---@param result maze.Result
---@param label string
---@param server vim.lsp.Client
function M.show(result, label, server)
  last = { result = result, label = label, server = server }
  testing_server_id = nil
  local highlight = 'DiagnosticError'
  if result.outcome == 'passed' then
    highlight = #result.cautions > 0 and 'DiagnosticWarn' or 'DiagnosticOk'
  end
  window.update({ text = result.message, highlight = highlight, next_steps = next_steps(result) })
  if result.isOutdated then
    M.show_outdated(server.id)
  end
  report_edits()
  window.open()
end

--- Goes to the first line that the test has marked in the source.
function M.go_to_mark()
  local mark = last and not last.result.isOutdated and last.result.marks[1]
  if not last or not mark then
    message.warn('No line is marked.')
    return
  end
  vim.api.nvim_set_current_win(window.editing_window())
  vim.lsp.util.show_document(mark, last.server.offset_encoding, { reuse_win = true })
end

vim.api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI' }, {
  group = vim.api.nvim_create_augroup('maze.result', {}),
  callback = report_edits,
})

return M
