--- Gives the filetype `maze` to the files that the server knows as tests, such as 1.in.
--- This runs for every file that is opened, so the rest of the plugin is loaded only if needed.
local files = require('maze.files')

local M = {}

--- Files such as Makefile.in are not tests, even where a pattern such as `*.in` matches them.
local BUILD_FILETYPES = { 'automake', 'cmake', 'config', 'make', 'toml' }

--- Whether the server is worth starting to ask about this buffer.
---@param buf integer
---@return boolean
local function may_be_input(buf)
  local path = vim.api.nvim_buf_get_name(buf)
  local name = vim.fs.basename(path):lower()
  local has_test_name = name:find('%.in$') or name:find('^input.*%.txt$')
  local has_patterns = vim.iter(files.configs_above(path)):any(function(config)
    return files.read(config):find('files["\']?%s*=') ~= nil
  end)
  return (has_test_name ~= nil or has_patterns)
    and not vim.list_contains(BUILD_FILETYPES, vim.filetype.match({ filename = path }))
end

---@param buf integer
---@param is_input boolean
local function set_input(buf, is_input)
  local earlier_filetype = vim.b[buf]._maze_earlier_filetype
  if is_input and vim.bo[buf].filetype ~= 'maze' then
    vim.b[buf]._maze_earlier_filetype = vim.bo[buf].filetype
    vim.bo[buf].filetype = 'maze'
  elseif not is_input and earlier_filetype then
    vim.b[buf]._maze_earlier_filetype = nil
    vim.bo[buf].filetype = earlier_filetype
  end
end

---@param buf integer
function M.detect(buf)
  if not files.is_file(buf) or vim.endswith(vim.api.nvim_buf_get_name(buf), '.maze') then
    return
  end
  if not may_be_input(buf) then
    set_input(buf, false)
    return
  end
  local uri = vim.uri_from_bufnr(buf)
  require('maze.server').with(buf, function(server)
    local params = { textDocument = { uri = uri } }
    require('maze.client').send(server, 'maze/isInput', params, function(err, is_input)
      if not err and files.is_file(buf) and vim.uri_from_bufnr(buf) == uri then
        set_input(buf, is_input)
      end
    end)
  end)
end

function M.detect_all()
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    M.detect(buf)
  end
end

return M
