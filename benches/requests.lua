-- Times each request through Neovim's own LSP client, and prints the names and seconds as JSON.
-- Usage: nvim --clean -l requests.lua FILE SERVER...

local TIMEOUT_MS = 120000
local SCREEN_LINES = 60

local times = {}

---@param name string
---@param work fun()
local function time(name, work)
  local began = vim.uv.hrtime()
  work()
  table.insert(times, { name, (vim.uv.hrtime() - began) / 1e9 })
end

vim.cmd.edit(arg[1])
vim.bo.filetype = 'maze'

local is_solved = false
---@type vim.lsp.Client
local client
time('open, to the last verdict', function()
  local id = vim.lsp.start({
    cmd = vim.list_slice(arg, 2),
    root_dir = vim.fn.getcwd(),
    init_options = { statusNotifications = true, trusted = true },
    handlers = {
      ['window/showMessageRequest'] = function()
        return vim.NIL
      end,
      ['maze/status'] = function(_, status)
        is_solved = status.solving == 0
      end,
    },
  })
  client = assert(id and vim.lsp.get_client_by_id(id), 'the server did not start')
  local in_time = vim.wait(TIMEOUT_MS, function()
    return is_solved
  end, 1)
  assert(in_time, 'the file was not solved in time')
end)

local document = vim.lsp.util.make_text_document_params()
local header = vim.api.nvim_buf_get_lines(0, 0, 1, true)[1]
local on_steps = { line = 0, character = #header }
local last_line = math.min(SCREEN_LINES, vim.api.nvim_buf_line_count(0) - 1)
local screen =
  { start = { line = 0, character = 0 }, ['end'] = { line = last_line, character = 0 } }
local first_case = vim.api.nvim_buf_get_lines(0, 0, 1 + assert(tonumber(header:match('%d+'))), true)

---@type [string, table?][]
local requests = {
  { 'textDocument/hover', { position = on_steps } },
  { 'textDocument/completion', { position = on_steps } },
  { 'textDocument/inlayHint', { range = screen } },
  {
    'textDocument/codeAction',
    { range = { start = on_steps, ['end'] = on_steps }, context = { diagnostics = {} } },
  },
  { 'textDocument/codeLens', {} },
  { 'textDocument/documentSymbol', {} },
  { 'textDocument/foldingRange', {} },
  { 'textDocument/formatting', { options = { tabSize = 2, insertSpaces = true } } },
  { 'maze/paths', { range = screen, reasons = true } },
  { 'maze/svg', { position = on_steps } },
  { 'maze/case', { position = on_steps } },
  { 'maze/page', { position = on_steps } },
  { 'maze/search', { maze = table.concat(first_case, '\n') .. '\n' } },
  { 'maze/audit', {} },
  { 'maze/isInput', {} },
  { 'maze/isSolution', {} },
  { 'maze/solution', {} },
  { 'maze/panel' },
  { 'maze/draw', { case = 1, gesture = { kind = 'setSeconds', seconds = 9 } } },
}
local solution = vim.fs.abspath('submissions/accepted/right.cpp')
if vim.uv.fs_stat(solution) then
  table.insert(
    requests,
    { 'maze/stress', { source = vim.uri_from_fname(solution), origin = document.uri } }
  )
end

local first_cell = { line = 1, character = 0 }
-- They come last, because most of them edit the file.
for _, command in ipairs({
  { 'showAudit' },
  { 'writeAnswers' },
  { 'catchMistakes' },
  { 'addCases', '2 2 49\nSD\n..\n' },
  { 'moveStart', first_cell },
  { 'moveDoor', { line = 2, character = 1 } },
  {
    'toggleWalls',
    { { start = { line = 1, character = 0 }, ['end'] = { line = 2, character = 1 } } },
  },
}) do
  local params = { command = 'maze-lsp.' .. command[1], arguments = { document.uri, command[2] } }
  table.insert(requests, { 'workspace/executeCommand', params })
end

for _, request in ipairs(requests) do
  local method, params = request[1], request[2]
  if params then
    params.textDocument = document
  end
  time(params and params.command or method, function()
    local is_answered, failure = false, nil
    client:request(method, params, function(err)
      is_answered, failure = true, err
    end)
    local in_time = vim.wait(TIMEOUT_MS, function()
      return is_answered
    end, 1)
    assert(in_time and not failure, method .. ' failed: ' .. vim.inspect(failure))
  end)
end

client:stop()
io.write(vim.json.encode(times))
