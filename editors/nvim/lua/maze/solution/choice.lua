--- Which solution to test. The user is asked only where that is not plain.
local files = require('maze.files')

local M = {}

--- The answer to `maze/solution`.
---@class maze.Project
---@field configUri string
---@field command? string[]
---@field source? string
---@field consent? string
---@field sourcesNearby? string[]

--- With neither field, it is the solution that maze.toml names.
---@class maze.Choice
---@field source? string A URI.
---@field commandLine? string

local TYPE_ONE = 'Type a command or a path…'

--- The source last tested in each project, by the URI of its maze.toml.
---@type table<string, string?>
local last_source = {}

---@param project maze.Project
---@param choice maze.Choice
function M.remember(project, choice)
  last_source[project.configUri] = choice.source
end

--- The choice that needs no question, if there is one.
---@param buf integer Where the user asked.
---@param project maze.Project
---@return maze.Choice?
function M.plain(buf, project)
  if files.is_source(vim.api.nvim_buf_get_name(buf)) then
    return { source = vim.uri_from_bufnr(buf) }
  elseif project.command or project.source then
    return {}
  end
  local last = last_source[project.configUri]
  local nearby = project.sourcesNearby or {}
  if last and vim.fn.filereadable(vim.uri_to_fname(last)) == 1 then
    return { source = last }
  elseif #nearby == 1 then
    return { source = nearby[1] }
  end
  return nil
end

---@param earlier? string A command to start from.
---@param on_choice fun(choice: maze.Choice)
function M.type(earlier, on_choice)
  local prompt = 'Command that runs your solution, or its source: '
  vim.ui.input({ prompt = prompt, default = earlier, completion = 'file' }, function(line)
    if line and vim.trim(line) ~= '' then
      on_choice({ commandLine = line })
    end
  end)
end

---@param project maze.Project
---@param on_choice fun(choice: maze.Choice)
function M.ask(project, on_choice)
  local entries = vim.deepcopy(project.sourcesNearby or {})
  if #entries == 0 then
    M.type(nil, on_choice)
    return
  end
  table.insert(entries, TYPE_ONE)
  vim.ui.select(entries, {
    prompt = 'Which is your solution?',
    format_item = function(entry)
      if entry == TYPE_ONE then
        return entry
      end
      return vim.fn.fnamemodify(vim.uri_to_fname(entry), ':~:.')
    end,
  }, function(entry)
    if entry == TYPE_ONE then
      M.type(nil, on_choice)
    elseif entry and (project.command or project.source) then
      -- It replaces the saved solution, or the next run would go back to that. Only a command
      -- line is saved.
      on_choice({ commandLine = ('"%s"'):format(vim.fs.normalize(vim.uri_to_fname(entry))) })
    elseif entry then
      on_choice({ source = entry })
    end
  end)
end

return M
